// What the commands that run or look after a server have in common.
import { InvalidArgumentError, Option } from 'commander'

/** Aborts at the first Ctrl+C or SIGTERM. A second one ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController()
  function stop() {
    process.off('SIGINT', stop).off('SIGTERM', stop)
    controller.abort()
  }
  process.on('SIGINT', stop).on('SIGTERM', stop)
  return controller.signal
}

export function webAddress(value: string): string {
  if (!/^https?:\/\//i.test(value) || !URL.canParse(value))
    throw new InvalidArgumentError('Give a full address, such as http://192.168.1.20:4747.')
  return new URL(value).origin
}

export const dataOption = () =>
  new Option('--data <folder>', 'where projects and models are kept').env('SPANLOOP_DATA').default('spanloop-data')
