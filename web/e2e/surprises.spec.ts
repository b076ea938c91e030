import { connection, smallCluster, tenantWithAccount } from './cloud'
import { becomeDemoUser } from './people'
import { expect, test } from './support'
import { button, loseNextReply, rowOf, tenantWithSandbox } from './support/console'

test('search opens what was typed, and a filter is shown only while it applies', async ({ page }) => {
  await page.goto('/t/demo/yarn-clusters?search=ana')
  await page.getByRole('combobox', { name: 'Search resources' }).click()
  await expect(page.locator('.ant-select-dropdown').getByText('genomics').first()).toBeVisible()
  await page.keyboard.type('warehouse\n')
  await expect(page.getByRole('heading', { name: 'warehouse' })).toBeVisible()

  await page.goBack()
  await expect(page.getByRole('searchbox')).toHaveValue('ana')
  await page.getByRole('link', { name: 'YARN clusters' }).click()
  await expect(rowOf(page, 'warehouse')).toBeVisible()
  await expect(page.getByRole('searchbox')).toHaveValue('')
})

test('after Back, Explain shows the user whom its answer is about', async ({ page }) => {
  const user = page.getByRole('textbox', { name: /User$/ })
  await page.goto('/t/demo/yarn-clusters/analytics/explain?user=first&queue=root.default')
  await user.fill('second')
  await button(page, 'Explain').click()
  await expect(page).toHaveURL(/user=second/)
  await expect(page.getByText('Submit it')).toBeVisible()
  await page.goBack()
  await expect(user).toHaveValue('first')
})

test('an edit is saved before it is planned, and saved once when its reply is lost', async ({ page, api }) => {
  const lab = `${await tenantWithAccount(api, 'lost-reply')}/ehpc-clusters/lab`
  await api('PUT', lab, { connection, spec: smallCluster('lab') })
  await page.goto('/t/lost-reply/ehpc-clusters/lab/yaml')
  await page.getByRole('textbox', { name: 'The draft as YAML' }).press('ControlOrMeta+End')
  await page.keyboard.insertText('ClusterDescription: edited')
  for (const name of ['Deploy', 'Pull', 'Export']) await expect(button(page, name)).toBeDisabled()

  await loseNextReply(page)
  await button(page, 'Save draft').click()
  await expect(page.getByText('may have arrived all the same')).toBeVisible()
  await button(page, 'Save draft').click()
  await button(page, 'Deploy').dblclick({ position: { x: 5, y: 5 } })
  await expect(page.getByRole('dialog')).toHaveCount(1)
  const spec = await page.getByRole('region', { name: 'The whole resource' }).locator('pre').boundingBox()
  expect(spec?.width).toBeGreaterThan(800)
  expect((await api('GET', lab)).revision).toBe(2)
})

test('a setting whose reply was lost is no conflict', async ({ page, api }) => {
  await api('PUT', '/tenants/lost-setting', {})
  await page.goto('/t/lost-setting/policy')
  await page.getByLabel('Maximum, in minutes').fill('600')
  await loseNextReply(page)
  await button(page, 'Save').click()
  await expect(page.getByText('may have arrived all the same')).toBeVisible()
  await button(page, 'Save').click()
  await expect(button(page, 'Discard edits')).toBeDisabled()
  await expect(page.getByRole('dialog')).toHaveCount(0)
})

test('a form outlives its queue, and a delegate is offered only their own deploy', async ({ page, api }) => {
  const tenant = await tenantWithSandbox(api, 'vanishing')
  const cluster = `${tenant}/yarn-clusters/shared`
  const queue = (path: string, capacity: string) => ({ path, shares: { DEFAULT_PARTITION: { capacity } } })
  const save = (...queues: object[]) =>
    api('PUT', cluster, { connection: 'yarn', spec: { queues: [{ path: 'root' }, ...queues] } })
  await save(queue('root.a', '60'), queue('root.b', '40'))
  await page.goto('/t/vanishing/yarn-clusters/shared/queues?edit=root.b')
  await page.getByLabel('Maximum of root.b').fill('70')
  await save(queue('root.a', '100'))
  await expect(page.getByRole('dialog')).toContainText('Someone has deleted or renamed root.b')
  await expect(page.getByLabel('Maximum of root.b')).toHaveValue('70')
  await button(page, 'Cancel').click()
  await button(page, 'Discard').click()

  await api('POST', `${tenant}/delegations`, { group: 'ml-team', resource: 'yarn-clusters/shared', subtree: 'root.a' })
  await becomeDemoUser(page, 'delegate')
  await page.goto('/t/vanishing/yarn-clusters/shared/queues?edit=root.b')
  await expect(page.getByText('root.b cannot be opened')).toBeVisible()
  await expect(page.getByRole('button', { name: /^(Deploy|Sync)/ })).toHaveText(['Sync root.a'])
  await button(page, 'View the plan').click()
  await expect(page.getByRole('dialog')).toContainText('Deploying it needs the operator role')
  await expect(button(page.getByRole('dialog'), 'Deploy')).toHaveCount(0)
})

test('at 1280 pixels a cluster has eight tabs, and a long name pushes nothing off the page', async ({ page, api }) => {
  await page.goto('/t/demo/yarn-clusters/analytics/timetables')
  const names = ['Queues', 'Labels', 'Jobs', 'Usage', 'Scheduler', 'YAML', 'Drift', 'Changes']
  await expect(page.getByRole('tab')).toHaveText(names)
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Changes')

  await page.getByRole('tab', { name: 'Labels' }).click()
  const nodes = await page.getByRole('cell', { name: 'highmem-1' }).boundingBox()
  expect(nodes?.width).toBeGreaterThan(200)

  await api('PUT', '/tenants/long-names', {})
  await api('PUT', `/tenants/long-names/groups/${'platform_engineering_'.repeat(9)}`, { role: 'viewer' })
  await page.goto('/t/long-names/members')
  await expect(button(page, 'Remove')).toBeInViewport({ ratio: 1 })
})

test.describe('signed out', () => {
  test.use({ token: '' })

  test('a wrong token on the first page is refused in words', async ({ page }) => {
    await page.goto('/')
    const token = page.locator('input[type=password]')
    await token.fill('cdk_mistyped')
    const askedAgain = page.waitForResponse('**/api/v1/me')
    await token.press('Enter')
    await askedAgain
    await expect(token).toHaveAttribute('aria-invalid', 'true')
    await expect(token).toHaveValue('cdk_mistyped')
  })
})
