import type { Locator, Page } from '@playwright/test'
import { expect, type Api } from '.'

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true })

export const rowOf = (page: Page, name: string) =>
  page.getByRole('row').filter({
    has: page
      .getByRole('cell')
      .first()
      .getByText(new RegExp(`^${name}( |$)`)),
  })

/** Opens a page of a resource that shares its tab with others. */
export async function openPage(page: Page, tab: string, name: string) {
  await page.getByRole('tab', { name: tab }).click()
  await page.getByRole('navigation', { name: tab, exact: true }).getByRole('link', { name }).click()
}

/** Picks from one of Ant Design's lists, whose visible options have no role. */
export async function choose(page: Page, field: Locator, option: string) {
  await field.click()
  await page.locator('.ant-select-dropdown:visible').getByTitle(option, { exact: true }).click()
  await field.blur()
  await expect(page.locator('.ant-select-dropdown:visible')).toHaveCount(0)
}

/** Submits the open dialog and waits for it to close. */
export async function submit(page: Page, label = 'OK') {
  await button(page.getByRole('dialog'), label).click()
  await expect(page.getByRole('dialog')).toBeHidden()
}

/** Agrees to the plan on screen, and waits until it is deployed. */
export async function deployPlan(page: Page, confirm?: string, verb = 'Deploy') {
  const dialog = page.getByRole('dialog')
  if (confirm) await dialog.getByRole('textbox', { name: `Type ${confirm} to confirm` }).fill(confirm)
  await button(dialog, verb).click()
  await expect(dialog.getByText('The target was read back and agrees.')).toBeVisible()
  await button(dialog, 'Close').last().click()
}

/** Makes a tenant whose connection "yarn" leads to the demo's simulated cluster, and returns its path in the API. */
export async function tenantWithSandbox(api: Api, name: string) {
  const { yarn } = await api('GET', '/tenants/demo/connections/sandbox-yarn')
  await api('PUT', `/tenants/${name}`, {})
  await api('PUT', `/tenants/${name}/connections/yarn`, { type: 'yarn', yarn })
  return `/tenants/${name}`
}

/** Approves, rejects or cancels the deployment that is shown. */
export async function decide(page: Page, decision: string, reason = '') {
  await button(page, decision).click()
  const dialog = page.getByRole('dialog', { name: new RegExp(`^${decision} · `) })
  await dialog.getByLabel('Reason').fill(reason)
  await button(dialog, decision).click()
  await expect(dialog).toHaveCount(0)
}

/** Lets the next write reach the server, and answers it as a proxy that gave up would. */
export async function loseNextReply(page: Page, method = 'PUT') {
  let lost = false
  await page.route('**/api/v1/**', async (route) => {
    const request = route.request()
    if (lost || request.method() !== method || request.url().includes('dryRun=true')) return route.fallback()
    lost = true
    await route.fetch({ headers: await request.allHeaders() })
    await route.fulfill({ status: 504, body: 'Gateway Timeout' })
  })
}
