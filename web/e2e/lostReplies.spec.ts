import type { Page } from '@playwright/test'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { connection, saveAndDeploy, smallCluster, tenantWithAccount } from './cloud'
import { expect, test } from './support'
import { button, choose, loseNextReply, rowOf, submit, tenantWithSandbox } from './support/console'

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

test('a token whose reply was lost is the same token after a reload', async ({ page, api }) => {
  await api('PUT', '/tenants/reloaded', {})
  const ask = async () => {
    await page.goto('/t/reloaded/tokens')
    await page.getByRole('button', { name: 'New token' }).click()
    await page.getByLabel('Name').fill('nightly')
    await page.getByText('7 days', { exact: true }).click()
    await button(page, 'OK').click()
  }
  await loseNextReply(page, 'POST')
  await ask()
  await expect(page.getByText('may have arrived all the same')).toBeVisible()
  await ask()
  await expect(page.getByText(/^cdk_/)).toBeVisible()
  expect((await api('GET', '/tenants/reloaded/tokens')).items).toHaveLength(1)

  await ask()
  await expect(page.getByText(/^cdk_/)).toBeVisible()
  expect((await api('GET', '/tenants/reloaded/tokens')).items).toHaveLength(2)
})

test('a channel’s test is sent once, despite a lost reply and a second click', async ({ page, api }) => {
  let heard = 0
  const hook = createServer((_, reply) => reply.end(String(++heard))).listen(0, '127.0.0.1')
  await once(hook, 'listening')
  const url = `http://127.0.0.1:${(hook.address() as AddressInfo).port}`
  await api('PUT', '/tenants/tested-once', {})
  await api('PUT', '/tenants/tested-once/channels/ops', { type: 'webhook', url, secret: 'a-long-signing-secret' })
  await page.clock.setFixedTime(new Date()) // The second click is then never late.
  await page.goto('/t/tested-once/notices')
  let asked = 0
  page.on('request', (request) => (asked += Number(request.url().endsWith('/test'))))

  await loseNextReply(page, 'POST')
  await button(page, 'Send a test').click()
  await submit(page, 'Close')
  await button(page, 'Send a test').click()
  await expect(page.getByText('The test message was delivered.')).toBeVisible()
  await button(page, 'Send a test').click()
  await button(page, 'Edit').click()
  await expect(page.getByLabel('Webhook address')).toBeVisible()
  hook.close()
  expect({ asked, heard }).toEqual({ asked: 2, heard: 1 })
})

test('an adoption that was refused does not take over a name that someone has used since', async ({ page, api }) => {
  const cluster = `${await tenantWithSandbox(api, 'adopted-late')}/yarn-clusters/prod`
  await page.goto('/t/adopted-late/yarn-clusters')
  await page.getByRole('button', { name: 'Adopt existing' }).first().click()
  const dialog = page.getByRole('dialog')
  await choose(page, dialog.getByRole('combobox'), 'yarn')
  await dialog.getByLabel('Name', { exact: true }).fill('prod')
  await page.route('**/pull', (route) => route.fulfill({ status: 429, json: { detail: 'Busy' } }), { times: 1 })
  await dialog.locator('[type=submit]').click()
  await expect(dialog.getByRole('alert')).toBeVisible()

  await api('PUT', cluster, { connection: 'yarn', spec: {} })
  await dialog.locator('[type=submit]').click()
  await expect(dialog.getByRole('alert')).toContainText('A resource of this kind already has this name.')
  expect((await api('GET', cluster)).revision).toBe(1)
})
