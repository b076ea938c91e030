import type { Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { connection, saveAndDeploy, smallCluster, tenantWithAccount } from './cloud'
import { expect, test } from './support'
import { button, loseNextReply, rowOf, submit, tenantWithSandbox } from './support/console'

/** Clicks a button, loses the reply, and clicks it again. */
async function sendTwice(page: Page, method: string, label: string, within = page.getByRole('dialog')) {
  await loseNextReply(page, method)
  await button(within, label).click()
  await expect(page.getByText('may have arrived all the same')).toBeVisible()
  await button(within, label).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

test('a Tensorboard is extended once for a repeat, and again from a new dialog', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'extended-once')
  const spec = JSON.parse(readFileSync('../internal/sandbox/alibabasim/testdata/tensorboards.json', 'utf8'))
  await saveAndDeploy(api, tenant, 'tensorboards/board', { ...spec, DisplayName: 'once', MaxRunningTimeMinutes: 100 })
  const minutes = async () => (await api('GET', `${tenant}/tensorboards/board`)).spec.MaxRunningTimeMinutes
  await page.goto('/t/extended-once/tensorboards')
  await button(page, 'Extend').click()
  await sendTwice(page, 'POST', 'Extend')
  expect(await minutes()).toBe(160)

  await button(page, 'Extend').click()
  await loseNextReply(page, 'POST')
  await button(page.getByRole('dialog'), 'Extend').click()
  await expect.poll(minutes).toBe(220)
  await button(page, 'Cancel').click()
  await button(page, 'Extend').click()
  await submit(page, 'Extend')
  expect(await minutes()).toBe(280)
})

test('a repeated rename of a queue succeeds', async ({ page, api }) => {
  const cluster = `${await tenantWithSandbox(api, 'renamed-once')}/yarn-clusters/prod`
  const queues = [{ path: 'root' }, { path: 'root.ads', shares: { DEFAULT_PARTITION: { capacity: '100' } } }]
  await api('PUT', cluster, { connection: 'yarn', spec: { queues } })
  await page.goto('/t/renamed-once/yarn-clusters/prod/queues')
  await button(page, 'More for root.ads').click()
  await page.getByRole('menuitem', { name: 'Rename' }).click()
  const tried = page.waitForResponse((reply) => reply.url().includes('/rename') && reply.ok())
  await page.getByRole('textbox', { name: 'New name' }).fill('search')
  await tried
  await sendTwice(page, 'POST', 'OK')
  expect(await api('GET', cluster)).toMatchObject({ revision: 2, spec: { queues: [{}, { path: 'root.search' }] } })
})

test('a repeated create of a setting with a secret succeeds', async ({ page, api, baseURL }) => {
  await api('PUT', '/tenants/channel-once', {})
  await page.goto('/t/channel-once/notices')
  await page.getByRole('button', { name: 'Add a channel' }).click()
  await page.getByLabel('Name', { exact: true }).fill('on-call')
  await page.getByLabel('Webhook address').fill(`${baseURL}/never-called`)
  await page.getByLabel('Signing secret').fill('a-long-signing-secret')
  await sendTwice(page, 'PUT', 'Save')
  await expect(rowOf(page, 'on-call')).toBeVisible()
})

test('a repeated create of a resource with a password succeeds', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'created-once')
  const spec = { ...smallCluster('once'), ClusterCredentials: { Password: 'First-pass1' } }
  await page.goto('/t/created-once/new/ehpc-clusters?view=yaml')
  await page.getByLabel('Name', { exact: true }).fill('lab')
  await page.getByRole('textbox', { name: 'The draft as YAML' }).fill(JSON.stringify(spec))
  await sendTwice(page, 'PUT', 'Save draft', page.getByRole('main'))
  await expect(page.getByRole('heading', { name: 'lab' })).toBeVisible()
  const saved = await api('GET', `${tenant}/ehpc-clusters/lab`)
  expect(saved).toMatchObject({ revision: 1, connection, secrets: ['ClusterCredentials.Password'] })
})

test('a repeated import shows what was saved', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'imported-once')
  const manifest = JSON.stringify({ kind: 'ehpc-clusters', name: 'lab', connection, spec: smallCluster('once') })
  await page.goto('/t/imported-once/import')
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'lab.json', mimeType: 'application/json', buffer: Buffer.from(manifest) })
  await sendTwice(page, 'POST', 'Save as drafts', page.getByRole('main'))
  await expect(page.getByRole('link', { name: 'ehpc-clusters/lab' })).toBeVisible()
  await expect(button(page, 'Save as drafts')).toHaveCount(0)
  expect((await api('GET', `${tenant}/ehpc-clusters/lab`)).revision).toBe(1)
})
