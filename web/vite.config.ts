import react from '@vitejs/plugin-react'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  build: { chunkSizeWarningLimit: 1000, reportCompressedSize: false, assetsInlineLimit: 0 },
  server: { proxy: { '/api': process.env.CLUSTERDECK_URL ?? 'http://127.0.0.1:8080' } },
  test: { include: ['src/**/*.test.ts'], pool: 'threads', isolate: false },
})
