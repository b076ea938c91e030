import { actAs, adminToken, expect, expectAccessible, test, type Api } from './support'
import { button, openPage, rowOf, submit, tenantWithSandbox } from './support/console'

const share = (capacity: string, maximum?: string) => ({ DEFAULT_PARTITION: { capacity, maximum } })

const specWith = (a: object, b: object) => ({
  queues: [{ path: 'root' }, { path: 'root.a', ...a }, { path: 'root.b', ...b }],
})

/** Saves a draft with two queues in a tenant of its own, and returns its path in the API. */
async function twoQueues(api: Api, tenant: string) {
  const cluster = `${await tenantWithSandbox(api, tenant)}/yarn-clusters/shared`
  await api('PUT', cluster, { connection: 'yarn', spec: specWith({ shares: share('60') }, { shares: share('40') }) })
  return cluster
}

test('the second of two editors sees both versions, and neither is lost', async ({ page, api }) => {
  const cluster = await twoQueues(api, 'editors')
  await page.goto('/t/editors/yarn-clusters/shared/queues?edit=root.a')
  await page.getByLabel('Share of root.a').fill('70')
  await page.getByLabel('Share of root.b').fill('30')
  await page.getByLabel('Maximum of root.a').fill('90')
  await api('PUT', cluster, {
    spec: specWith({ shares: share('60', '80') }, { shares: share('40'), state: 'STOPPED' }),
  })
  await expect(page.getByText('Revision 2')).toBeVisible() // By the event stream.
  await button(page, 'OK').click()

  const conflict = page.getByRole('dialog', { name: 'Someone else saved first' })
  await expect(conflict.getByRole('row', { name: 'Queue root.b › State' })).toContainText('Stopped')
  await expect(button(conflict, 'Save both')).toBeDisabled()
  await expectAccessible(page)
  await expect(conflict.getByRole('radio', { name: '80' })).toBeVisible()
  await conflict.getByRole('radio', { name: '90' }).check()
  await button(conflict, 'Save both').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect((await api('GET', cluster)).spec).toEqual(
    specWith({ shares: share('70', '90') }, { shares: share('30'), state: 'STOPPED' }),
  )

  await test.step('the version that lost is one rollback away', async () => {
    await openPage(page, 'Changes', 'History')
    await button(rowOf(page, '2'), 'Roll back').click()
    await button(page.getByRole('dialog'), 'Roll back').click()
    await expect(page.getByRole('dialog', { name: 'Deploy · shared' })).toBeVisible()
    expect((await api('GET', cluster)).spec.queues[1].shares).toEqual(share('60', '80'))
  })
})

test('an unsaved edit is guarded, and outlives an expired sign-in', async ({ page, api }) => {
  const cluster = await twoQueues(api, 'expiry')
  const editor = page.getByRole('textbox', { name: 'The draft as YAML' })
  await page.goto('/t/expiry/yarn-clusters/shared/yaml')
  await editor.press('ControlOrMeta+End')
  await page.keyboard.insertText('properties: {site.weight: 1.50}')
  await page.getByRole('link', { name: 'Home' }).click()
  await submit(page, 'Keep editing')

  await actAs(page, 'a-token-that-has-expired')
  await button(page, 'Save draft').click()
  await expect(page.getByRole('heading', { name: /Sign in/ })).toBeVisible()
  await actAs(page, adminToken)
  await page.reload()
  await button(page, 'Save draft').click()
  await expect(page.getByText('Revision 2')).toBeVisible()
  expect((await api('GET', cluster)).spec.properties).toEqual({ 'site.weight': '1.50' })
})

test('a typed secret is never put in the browser’s storage', async ({ page }) => {
  await page.goto('/t/demo/connections?edit=*')
  await page.getByRole('dialog').getByText('Alibaba Cloud').click()
  await page.getByLabel('Access key secret').fill('planted-secret')
  await page.getByLabel('Access key ID').fill('planted-id')
  const stored = await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))
  expect(stored).toContain('planted-id')
  expect(stored).not.toContain('planted-secret')
})

test('a viewer is told why an action is disabled', async ({ page, api }) => {
  await twoQueues(api, 'viewers')
  await actAs(page, (await api('POST', '/tenants/viewers/tokens', { name: 'look', role: 'viewer' })).token)
  await page.goto('/t/viewers/yarn-clusters/shared')
  const edit = button(rowOf(page, 'a'), 'Edit')
  await expect(edit).toBeDisabled()
  await edit.locator('..').focus()
  await expect(page.getByRole('tooltip')).toHaveText('This needs the editor role.')
})

test('a pull says what it would lose, and asks first', async ({ page, api }) => {
  await twoQueues(api, 'pulling')
  await page.goto('/t/pulling/yarn-clusters/shared')
  await button(page, 'Pull').click()
  await page.getByRole('button', { name: /Show \d+ more/ }).click()
  await expect(page.getByRole('dialog')).toContainText('“Queue root.a')
  await expect(button(page, 'Pull anyway')).toBeDisabled()
  await page.getByRole('textbox', { name: 'Type shared to confirm' }).fill('shared')
  await submit(page, 'Pull anyway')
  await expect(page.getByText('In sync')).toBeVisible()
  await expect(rowOf(page, 'a')).toBeHidden()
})
