import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

const fromRoot = (path: string) => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  root: fromRoot('apps/studio'),
  publicDir: fromRoot('public'),
  plugins: [react()],
  worker: { format: 'es' },
  // Pre-bundling would part the runtime from its WebAssembly files.
  optimizeDeps: { exclude: ['onnxruntime-web'] },
  build: { outDir: fromRoot('dist/studio'), emptyOutDir: true, reportCompressedSize: false },
  server: {
    proxy: { '/api/': process.env.SPANLOOP_URL ?? 'http://127.0.0.1:4747' },
    // Cross-origin isolation lets the model use threads, as it does behind the real server.
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
})
