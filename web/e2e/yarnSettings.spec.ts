import type { Page } from '@playwright/test'
import { expect, expectAccessible, test, type Api } from './support'
import { button, rowOf, submit, tenantWithSandbox } from './support/console'

const share = (capacity: string) => ({ DEFAULT_PARTITION: { capacity } })
const masterShare = 'yarn.scheduler.capacity.maximum-am-resource-percent'

const spec = {
  queues: [
    { path: 'root', properties: { 'maximum-application-lifetime': '600' } },
    { path: 'root.ads', shares: share('50'), properties: { disable_preemption: 'true' } },
    { path: 'root.etl', shares: share('50') },
  ],
  properties: { [masterShare]: '0.3' },
}

async function openCluster(page: Page, api: Api, tenant: string, tab: string) {
  const cluster = `${await tenantWithSandbox(api, tenant)}/yarn-clusters/prod`
  await api('PUT', cluster, { connection: 'yarn', spec })
  await page.goto(`/t/${tenant}/yarn-clusters/prod/${tab}`)
  return cluster
}

test('the queue form shows where each value comes from, and Enter adds a key without saving', async ({ page, api }) => {
  const cluster = await openCluster(page, api, 'queue-settings', 'queues')
  const dialog = page.getByRole('dialog')
  await button(rowOf(page, 'etl'), 'Edit').click()
  await dialog.getByText('Limits on jobs').click()
  const longest = dialog.getByLabel('Longest lifetime')
  await expect(longest).toHaveAccessibleDescription(/600 · from root/)
  await expect(dialog.getByLabel('Share for ApplicationMasters')).toHaveAccessibleDescription(/0.3 · from the global/)
  await longest.fill('soon')
  await expect(longest).toHaveAccessibleDescription(/must be a whole number/)
  await longest.fill('60')
  await expect(dialog.getByLabel('Default lifetime')).toHaveAccessibleDescription(/60 · follows from/)
  await expectAccessible(page)

  await dialog.getByText('Other keys').click()
  await dialog.getByLabel('Key', { exact: true }).fill('user-limit-factr')
  await page.keyboard.press('Enter')
  await page.keyboard.type('2')
  await expect(dialog.getByRole('alert')).toContainText('The nearest is user-limit-factor')
  await button(dialog, 'Remove').click()
  await submit(page)
  expect((await api('GET', cluster)).spec.queues[2].properties).toEqual({ 'maximum-application-lifetime': '60' })
})

test('global settings are found, kept over a reload and saved, and preemption is switched', async ({ page, api }) => {
  const cluster = await openCluster(page, api, 'global-settings', 'settings')
  await page.getByRole('switch', { name: 'Preemption' }).click()
  await submit(page)
  await expect(page.getByText('Never preempted: root.ads')).toBeVisible()

  await page.getByRole('searchbox', { name: 'Find a setting' }).fill('node-locality')
  const delay = page.getByLabel('Chances to wait for a node')
  await expect(delay).toHaveAccessibleDescription(/40 · Hadoop’s default/)
  await delay.fill('0')
  await expect(delay).toHaveAccessibleDescription(/0 · set here/)
  page.once('dialog', (leaving) => void leaving.accept())
  await page.reload()
  await expect(delay).toHaveValue('0')
  await expect(page.getByText('1 setting edited')).toBeVisible()
  await expectAccessible(page)
  await button(page, 'Save').click()
  await expect(page.getByText('1 setting edited')).toBeHidden()
  expect((await api('GET', cluster)).spec).toMatchObject({
    preemption: true,
    properties: { [masterShare]: '0.3', 'yarn.scheduler.capacity.node-locality-delay': '0' },
  })

  await page.goto('/t/global-settings/yarn-clusters/prod/queues')
  await expect(rowOf(page, 'ads')).toContainText('Not preempted')
  await expect(page.getByRole('link', { name: 'Preemption is on' })).toBeVisible()
})
