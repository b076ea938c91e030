import { changeFromOutside, connection, saveAndDeploy, smallCluster, tenantWithAccount } from './cloud'
import { expect, expectAccessible, shot, speak, test } from './support'
import { button, choose } from './support/console'

test('two admins who save the policy see each other’s version first', async ({ page, api }) => {
  const policy = '/tenants/two-admins/policy'
  await api('PUT', '/tenants/two-admins', {})
  await page.goto('/t/two-admins/policy')
  await page.getByLabel('Maximum, in minutes').fill('600')
  await api('PUT', policy, { approval: { all: true } })

  await button(page, 'Save').click()
  const conflict = page.getByRole('dialog', { name: 'Someone else saved first' })
  await expect(conflict.getByRole('row', { name: /to approve › Every deployment/ })).toContainText('Yes')
  await expectAccessible(page)
  await button(conflict, 'Keep theirs').click()
  await expect(conflict).toHaveCount(0)
  expect(await api('GET', policy)).toEqual({ approval: { all: true }, lifetime: {} })

  await button(page, 'Save').click()
  await button(conflict, 'Save yours instead').click()
  await expect.poll(() => api('GET', policy)).toEqual({ approval: {}, lifetime: { maximumMinutes: 600 } })
})

for (const { language, save, title, type, events } of [
  {
    language: 'en',
    save: 'Save',
    title: 'Someone else saved first',
    type: 'Type DingTalk Slack',
    events: 'A queue is idle',
  },
  { language: 'zh', save: '保存', title: '他人已先保存', type: '类型 钉钉 Slack', events: '队列闲置' },
] as const) {
  test(`a conflict has the words of its form, in ${language}`, async ({ page, api, baseURL }) => {
    const tenant = `worded-${language}`
    const channel = `/tenants/${tenant}/channels/ops`
    const url = `${baseURL}/never-called`
    await api('PUT', `/tenants/${tenant}`, {})
    await api('PUT', channel, { type: 'slack', url, events: ['drift'] })
    await speak(page, language)
    await page.goto(`/t/${tenant}/notices?edit=ops`)
    await page.getByRole('dialog').getByRole('textbox').first().fill(`${url}-either`)
    await api('PUT', channel, { type: 'dingtalk', url, events: ['queueIdle', 'endingSoon'], language: 'zh' })
    await button(page, save).click()
    const conflict = page.getByRole('dialog', { name: title })
    await expect(conflict.getByRole('row', { name: type })).toBeVisible()
    await expect(conflict).toContainText(events)
    await expect(conflict).not.toContainText(/queueIdle|dingtalk|zh/)
    await shot(page, `conflict.${language}`)
  })
}

test('adding a group that has a role leaves the role alone', async ({ page, api }) => {
  const group = '/tenants/no-demotion/groups/leads'
  await api('PUT', '/tenants/no-demotion', {})
  await api('PUT', group, { role: 'operator' })
  await page.goto('/t/no-demotion/members')
  await page.getByRole('button', { name: 'Add a group' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Group').fill('leads')
  await button(dialog, 'Add').click()
  await expect(dialog.getByRole('alert')).toContainText('leads has the role')
  expect((await api('GET', group)).role).toBe('operator')
})

test('a value that changed after it was shown is not kept', async ({ page, api }) => {
  const lab = 'ehpc-clusters/lab'
  const tenant = await tenantWithAccount(api, 'moving-drift')
  await saveAndDeploy(api, tenant, lab, smallCluster('moving'))
  await changeFromOutside(api, tenant, lab, { MaxCount: 20 })
  await page.goto(`/t/moving-drift/${lab}/drift`)
  await button(page, 'Read now').click()
  await button(page.getByRole('row', { name: /^Select Maximum nodes / }), 'Keep').click()

  await changeFromOutside(api, tenant, lab, { MaxCount: 30 })
  await api('POST', `${tenant}/${lab}/refresh`)
  const dialog = page.getByRole('dialog')
  await button(dialog, 'Keep').click()
  await expect(dialog.getByRole('alert')).toContainText('“Maximum nodes” has changed on the target')
  expect((await api('GET', `${tenant}/${lab}`)).spec.MaxCount).toBe(10)
})

test('a forgotten resource’s deployment is not retried on a new one of its name', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'namesakes')
  const lab = `${tenant}/ehpc-clusters/lab`
  await api('PUT', `${tenant}/policy`, { approval: { all: true } })
  await api('PUT', lab, { connection, spec: smallCluster('first') })
  const { id } = await api('POST', `${lab}/deploy`, {})
  await api('DELETE', `${lab}?mode=forget`)
  await api('PUT', lab, { connection, spec: smallCluster('second') })

  await page.goto(`/t/namesakes/deployments/${id}`)
  await expect(page.getByText('The resource was forgotten').first()).toBeVisible()
  await expect(button(page, 'Plan and retry')).toHaveCount(0)
})

test('a scheduler file for a managed cluster is offered that cluster’s resource', async ({ page }) => {
  const keys = ['queues=default', 'default.capacity=100'].map((key) => `yarn.scheduler.capacity.root.${key}\n`)
  await page.goto('/t/demo/import')
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'queues.txt', mimeType: 'text/plain', buffer: Buffer.from(keys.join('')) })
  await choose(page, page.getByRole('combobox', { name: 'Connection' }), 'sandbox-yarn')
  await expect(page.getByText('already managed as yarn-clusters/analytics')).toBeVisible()
  await expect(button(page, 'Save as drafts')).toBeDisabled()
  await button(page, 'Import into analytics').click()
  await expect(button(page, 'Save as drafts')).toBeEnabled()
})

test('an import does not replace a draft that was saved after its preview', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'late-import')
  const lab = `${tenant}/ehpc-clusters/lab`
  const manifest = JSON.stringify({ kind: 'ehpc-clusters', name: 'lab', connection, spec: smallCluster('imported') })
  await page.goto('/t/late-import/import')
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'lab.json', mimeType: 'application/json', buffer: Buffer.from(manifest) })
  await expect(button(page, 'Save as drafts')).toBeEnabled()

  await api('PUT', lab, { connection, spec: smallCluster('theirs') })
  await button(page, 'Save as drafts').click()
  await expect(page.getByText('Someone else has saved since you read this')).toBeVisible()
  await expect(page.getByText('theirs')).toBeVisible()
  await button(page, 'Save as drafts').click()
  await expect.poll(async () => (await api('GET', lab)).spec.ClusterName).toBe('imported')
})

test('the history of a resource that took a forgotten one’s name begins with its own first revision', async ({
  page,
  api,
}) => {
  const lab = `${await tenantWithAccount(api, 'numbered-on')}/ehpc-clusters/lab`
  await api('PUT', lab, { connection, spec: smallCluster('first') })
  await api('DELETE', `${lab}?mode=forget`)
  await api('PUT', lab, { connection, spec: smallCluster('second') })

  await page.goto('/t/numbered-on/ehpc-clusters/lab/history')
  await expect(button(page.getByRole('row', { name: /^2 / }), 'Changes')).toBeDisabled()
  await expect(page.getByRole('alert')).toHaveCount(0)
})
