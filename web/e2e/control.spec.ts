import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { changeFromOutside, connection, saveAndDeploy, smallCluster, tenantWithAccount } from './cloud'
import { becomeDemoUser } from './people'
import { expect, expectAccessible, test, type Api } from './support'
import { button, decide, deployPlan, rowOf, submit } from './support/console'

const lab = 'ehpc-clusters/lab'

/** Makes a tenant in which the demo's operator is the second person. */
async function tenantOfTwo(api: Api, name: string) {
  const tenant = await tenantWithAccount(api, name)
  await api('PUT', `${tenant}/groups/demo-operators`, { role: 'operator' })
  return tenant
}

test('drift is kept, ignored or put back, field by field', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'watcher')
  await saveAndDeploy(api, tenant, lab, smallCluster('watched'))
  await changeFromOutside(api, tenant, lab, { MaxCount: 20, MaxCoreCount: 200, ClusterName: 'renamed' })

  await page.goto('/t/watcher/ehpc-clusters/lab/drift')
  await page.getByRole('button', { name: 'Read now' }).click()
  const row = (field: string) => page.getByRole('row', { name: new RegExp(`^Select ${field} `) })
  await expect(row('Maximum nodes')).toContainText('101020')
  await expectAccessible(page)

  await row('Maximum nodes').getByRole('button', { name: 'Keep' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Keep' }).click()
  await expect(row('Maximum nodes')).toHaveCount(0)
  await row('Cluster name').getByRole('button', { name: 'Ignore' }).click()
  await expect(row('Cluster name')).toHaveCount(0)
  await row('Maximum cores').getByRole('button', { name: 'Put back' }).click()
  await deployPlan(page, '', 'Put back')
  // The ignored name still differs, so the page must not say that the target agrees.
  await expect(page.getByText('No drift was found in the fields that are compared.')).toBeVisible()
  const { live } = await api('POST', `${tenant}/${lab}/refresh`)
  expect(live.spec).toMatchObject({ MaxCount: 20, MaxCoreCount: 100, ClusterName: 'renamed' })

  await page.getByLabel('Put drift back automatically').click()
  await expect
    .poll(async () => (await api('GET', `${tenant}/${lab}/snapshot`)).driftSettings)
    .toMatchObject({ repair: true, ignore: ['ClusterName'] })
})

test('under a policy, a second person rejects one deployment and approves the next', async ({ page, api }) => {
  const tenant = await tenantOfTwo(api, 'four-eyes')
  await api('PUT', `${tenant}/${lab}`, { connection, spec: smallCluster('four-eyes') })
  await page.goto('/t/four-eyes/policy')
  await page.getByLabel('Every deployment').check()
  await page.getByLabel('Maximum, in minutes').fill('600')
  await page.getByRole('link', { name: 'Home' }).click()
  await button(page, 'Keep editing').click()
  await button(page, 'Save').click()
  await expect(button(page, 'Discard edits')).toBeDisabled()
  expect(await api('GET', `${tenant}/policy`)).toEqual({ approval: { all: true }, lifetime: { maximumMinutes: 600 } })

  await page.goto(`/t/four-eyes/${lab}`)
  await button(page, 'Deploy').click()
  await page.getByLabel('Reason').fill('The lab opens on Monday')
  await button(page, 'Request approval').click()
  await expect(button(page, 'Approve')).toBeDisabled()

  await becomeDemoUser(page, 'operator')
  const [first] = (await api('GET', `${tenant}/deployments`)).items
  await page.goto(`/t/four-eyes/deployments/${first.id}`)
  await expect(page.getByText('The lab opens on Monday')).toBeVisible()
  await decide(page, 'Reject', 'No budget yet')
  await expect(page.getByText('Rejected', { exact: true })).toBeVisible()
  await expect(page.getByText('No budget yet')).toBeVisible()
  await expect(button(page, 'Plan and retry')).toBeVisible()
  expect((await api('GET', `${tenant}/${lab}`)).status.existence).toBe('notCreated')

  const second = await api('POST', `${tenant}/${lab}/deploy`, {})
  await page.goto(`/t/four-eyes/deployments/${second.id}`)
  await decide(page, 'Approve')
  await expect(page.getByText('The target was read back and agrees.')).toBeVisible()
  expect(await api('GET', `${tenant}/deployments/${second.id}`)).toMatchObject({ approvedBy: 'Demo operator' })
})

test('a timetable waits for a second person, who sees what it would deploy', async ({ page, api }) => {
  const tenant = await tenantOfTwo(api, 'careful')
  const edit = (MaxCoreCount: number) =>
    api('PUT', `${tenant}/${lab}`, { spec: { ...smallCluster('nightly'), MaxCoreCount } })
  const dialog = page.getByRole('dialog')
  await saveAndDeploy(api, tenant, lab, smallCluster('nightly'))
  await api('PUT', `${tenant}/policy`, { approval: { all: true } })
  await edit(300)

  await page.goto(`/t/careful/${lab}/timetables`)
  await button(page, 'Add a timetable').click()
  await dialog.getByLabel('Name', { exact: true }).fill('once')
  await dialog.getByLabel('Time', { exact: true }).fill(`${new Date().getFullYear() + 2}-01-01 02:00`)
  await expect(dialog.getByRole('row', { name: /Maximum cores/ })).toContainText('100300')
  await submit(page, 'Save')
  await expect(button(rowOf(page, 'once'), 'Approve')).toBeDisabled()

  await button(page, 'Add a timetable').click()
  await dialog.getByLabel('Name', { exact: true }).fill('night')
  await dialog.getByLabel('Set values repeatedly').check()
  await dialog.getByLabel('Cron expression').fill('0 22 29 2 *')
  await dialog.getByRole('combobox', { name: 'Field 1' }).click()
  await page.locator('.ant-select-dropdown').getByTitle('Maximum nodes', { exact: true }).click()
  await expect(dialog.getByRole('combobox', { name: 'Field 1' })).toHaveValue('Maximum nodes')
  await dialog.getByLabel('Value 1').fill('40')
  await dialog.getByLabel('Reason').fill('Leap day')
  await submit(page, 'Save')
  await expect(rowOf(page, 'night')).toContainText('Maximum nodes = 40Reason: Leap dayAwaiting approval')
  await expectAccessible(page)

  await becomeDemoUser(page, 'operator')
  await page.goto('/t/careful')
  await page.getByRole('link', { name: 'lab · once' }).click()
  await button(rowOf(page, 'once'), 'Approve').click()
  await expect(dialog.getByRole('row', { name: /Maximum cores/ })).toContainText('100300')
  await submit(page, 'Approve')
  await expect(rowOf(page, 'once')).toContainText('Active Approved by Demo operator')

  await button(rowOf(page, 'night'), 'Reject').click()
  await dialog.getByLabel('Reason').fill('Too rare to be of use')
  await submit(page, 'Reject')
  await expect(rowOf(page, 'night')).toHaveCount(0)
  expect(JSON.stringify(await api('GET', `${tenant}/audit`))).toContain('Too rare to be of use')

  await api('PUT', `${tenant}/${lab}/timetables/stale`, { at: new Date(Date.now() + 3_600_000) })
  await edit(400)
  await expect(rowOf(page, 'stale')).toContainText('Its plan changed before it was approved')
})

test('a channel is added, tested and deleted', async ({ page, api }) => {
  const received: string[] = []
  const receiver = createServer((request, response) => {
    received.push(request.url ?? '')
    response.end()
  })
  await new Promise<void>((listening) => receiver.listen(0, '127.0.0.1', listening))
  try {
    await api('PUT', '/tenants/notified', {})
    await page.goto('/t/notified/notices')
    await page.getByRole('button', { name: 'Add a channel' }).click()
    await page.getByLabel('Name', { exact: true }).fill('on-call')
    await page.getByLabel('Webhook address').fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`)
    await page.getByLabel('Signing secret').fill('a-long-signing-secret')
    const kept = await page.evaluate(() => JSON.stringify(sessionStorage))
    expect(kept).toContain('on-call')
    expect(kept).not.toMatch(/127\.0\.0\.1|signing-secret/)
    await submit(page, 'Save')
    await page.getByRole('button', { name: 'Send a test' }).click()
    await expect(page.getByText('The test message was delivered.')).toBeVisible()
    expect(received).toEqual(['/hook'])
    await page.getByRole('button', { name: 'Delete' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
    await expect(page.getByText('No notices are sent yet.')).toBeVisible()
  } finally {
    receiver.close()
  }
})
