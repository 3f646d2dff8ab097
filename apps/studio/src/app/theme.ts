import { type CSSVariablesResolver, createTheme } from '@mantine/core'

const fontFamily =
  '"Inter Variable", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans SC", system-ui, sans-serif'

export const theme = createTheme({
  fontFamily,
  primaryColor: 'brand',
  primaryShade: { light: 7, dark: 6 },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  shadows: { md: '0 0 0 1px rgb(0 0 0 / 0.04), 0 8px 28px rgb(0 0 0 / 0.16)' },
  colors: {
    brand: [
      '#eff3ff',
      '#dde5fc',
      '#bccbf6',
      '#9db3f2',
      '#84a0ee',
      '#5c7fe3',
      '#4168d9',
      '#2f56c9',
      '#2647ab',
      '#1f3a8c',
    ],
    dark: [
      '#e2e4e9',
      '#c2c6cf',
      '#a2a8b4',
      '#737a88',
      '#3b404b',
      '#2f333c',
      '#262a32',
      '#1d2026',
      '#17191e',
      '#101216',
    ],
  },
  headings: {
    fontFamily,
    fontWeight: '620',
    sizes: {
      h1: { fontSize: '1.5rem' },
      h2: { fontSize: '1.0625rem' },
      h3: { fontSize: '0.9375rem' },
    },
  },
  components: {
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 550, radius: 'sm' } },
    Modal: { defaultProps: { centered: true }, styles: { title: { fontWeight: 620, fontSize: '1.0625rem' } } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
    Tooltip: { defaultProps: { openDelay: 300, events: { hover: true, focus: true, touch: false } } },
  },
})

/** Mantine's own secondary, red and green shades fall short of the WCAG AA contrast. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1b1f27',
    '--mantine-color-dimmed': '#59616f',
    '--mantine-color-placeholder': '#6e7683',
    '--mantine-color-error': '#c22525',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b02020',
    '--mantine-color-red-light-color': '#a51d1d',
    '--mantine-color-green-filled': '#237a36',
    '--mantine-color-green-light-color': '#1c632c',
    '--mantine-color-yellow-light-color': '#7a4b00',
    '--mantine-color-orange-light-color': '#963407',
    '--canvas': '#f6f7f9',
    '--hairline': '#e2e5ea',
  },
  dark: {
    '--mantine-color-placeholder': '#939aa7',
    '--mantine-color-error': '#ff8f8f',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-green-filled': '#237a36',
    '--canvas': '#17191e',
    '--hairline': '#30343d',
  },
})
