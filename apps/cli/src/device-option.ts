import { Option } from 'commander'

export const deviceOption = () =>
  new Option('--device <device>', 'what to compute on').choices(['auto', 'cuda', 'webgpu', 'cpu']).default('auto')
