import AxeBuilder from '@axe-core/playwright'
import { test as base, expect, type Page } from '@playwright/test'
import { adminToken } from './process'

export { expect }
export { adminToken, startProcess, startServer } from './process'

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Tests read replies as plain JSON.
export type Api = (method: string, path: string, body?: unknown) => Promise<any>

interface Fixtures {
  /** The page sends this with every request. `test.use({ token: '' })` starts signed out. */
  token: string
  /** Origins besides the server's that the page may visit, such as an identity provider's. */
  otherOrigins: RegExp | undefined
  /** Calls a path under /api/v1 as the platform administrator, and fails on an error. */
  api: Api
}

export const test = base.extend<Fixtures>({
  token: [adminToken, { option: true }],
  otherOrigins: [undefined, { option: true }],
  baseURL: process.env.E2E_URL,
  api: async ({ request }, use) => {
    await use(async (method, path, data) => {
      const headers = { Authorization: `Bearer ${adminToken}` }
      const reply = await request.fetch(`/api/v1${path}`, { method, data, headers })
      const text = await reply.text()
      expect(reply.ok(), `${method} ${path}: ${text}`).toBe(true)
      return text ? JSON.parse(text) : undefined
    })
  },
  page: async ({ page, token, baseURL, otherOrigins }, use) => {
    const faults: string[] = []
    page.on('request', (request) => {
      const { origin, protocol } = new URL(request.url())
      const foreign = protocol.startsWith('http') && origin !== baseURL && !otherOrigins?.test(origin)
      if (foreign) faults.push(`a request left the origin: ${request.url()}`)
    })
    page.on('pageerror', (error) => faults.push(String(error.stack)))
    page.on('console', (message) => {
      // Chromium logs every refusal by the API, and tests ask for those on purpose.
      const refusal = message.text().includes('responded with a status') && message.location().url.includes('/api/')
      if (message.type() === 'error' && !refusal) faults.push(message.text())
    })
    if (token) await actAs(page, token)
    await use(page)
    expect(faults).toEqual([])
  },
})

/** Makes the page's next requests with another token. */
export async function actAs(page: Page, token: string) {
  await page.setExtraHTTPHeaders({ Authorization: `Bearer ${token}` })
}

/** Chooses the console's language, whatever the browser's, from the next load on. */
export async function speak(page: Page, language: 'en' | 'zh') {
  await page.addInitScript((chosen) => localStorage.setItem('language', chosen), language)
}

/** Waits until the page has its heading and nothing on it is loading. */
export async function settled(page: Page) {
  await expect(page.locator('h1').first()).toBeVisible()
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0)
}

/** Fails on anything that axe calls serious or critical, in light and in dark. */
export async function expectAccessible(page: Page) {
  await settled(page)
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze()
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`))
    expect.soft(serious, `${page.url()} in ${colorScheme}`).toEqual([])
  }
}

/** Saves the page as .cache/shots/NAME.png in the repository. */
export async function shot(page: Page, name: string) {
  await settled(page)
  await page.screenshot({ path: `../.cache/shots/${name}.png`, fullPage: true })
}
