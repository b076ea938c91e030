import { expect, expectAccessible, test, type Api } from './support'
import { button, deployPlan, openPage, rowOf, submit, tenantWithSandbox } from './support/console'

const ref = 'yarn-clusters/shared'
const share = (queue: string) => `queues[root.shift.${queue}].shares[DEFAULT_PARTITION].capacity`
const shareName = (queue: string) => `Queue root.shift.${queue} › Partition DEFAULT_PARTITION › Share`
const shares = (capacity: number) => ({ DEFAULT_PARTITION: { capacity } })

async function deploy(api: Api, tenant: string) {
  const { id } = await api('POST', `/tenants/${tenant}/${ref}/deploy`, { confirm: 'shared' })
  expect(await api('GET', `/tenants/${tenant}/deployments/${id}?wait=2m`)).toMatchObject({ state: 'succeeded' })
}

test('a window is drawn and shown beside its values, and drift is put back in groups', async ({ page, api }) => {
  const dialog = page.getByRole('dialog')
  const queue = (name: string) => page.getByRole('row').filter({ has: page.getByTitle(`root.shift.${name}`) })
  const cluster = `${await tenantWithSandbox(api, 'shifts')}/${ref}`
  await api('POST', `${cluster}/pull`, { connection: 'yarn' })
  const { spec } = await api('GET', cluster)
  const etl = spec.queues.find(({ path }: { path: string }) => path === 'root.etl').shares.DEFAULT_PARTITION
  await api('PUT', `${cluster}/queues/root.shift`, {
    shares: shares(5),
    siblings: { 'root.etl': { DEFAULT_PARTITION: { ...etl, capacity: etl.capacity - 5 } } },
  })
  await api('PUT', `${cluster}/queues/root.shift.day`, { shares: shares(100) })
  await api('PUT', `${cluster}/queues/root.shift.late`, {
    shares: shares(40),
    siblings: { 'root.shift.day': shares(60) },
  })
  await deploy(api, 'shifts')

  await test.step('a window is added, and opens at once since its time has come', async () => {
    await page.goto(`/t/shifts/${ref}/timetables`)
    await button(page, 'Add a timetable').click()
    await dialog.getByLabel('Name', { exact: true }).fill('always')
    await dialog.getByLabel('Hold values in a repeating window').check()
    await dialog.getByLabel('Cron expression').fill('0 22 * * *')
    await dialog.getByLabel('Stays open for').fill('24h')
    await button(dialog, 'Add a value').click()
    for (const [index, [name, value]] of Object.entries({ day: '10', late: '90' }).entries()) {
      await dialog.getByRole('combobox', { name: `Field ${index + 1}` }).fill(shareName(name))
      await dialog.getByLabel(`Value ${index + 1}`).fill(value)
    }
    await submit(page, 'Save')
    await expect(rowOf(page, 'always')).toContainText('Open now')
    const day = 86_400_000
    await api('PUT', `${cluster}/timetables/launch`, {
      from: new Date(Date.now() + 2 * day),
      until: new Date(Date.now() + 3 * day),
      patch: ['day', 'late'].map((name) => ({ path: share(name), value: 50 })),
    })
    await expect(page.getByRole('group', { name: 'always' }).getByLabel(/gives way to launch/)).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('the queue and its form say so', async () => {
    await page.goto(`/t/shifts/${ref}/queues?find=shift`)
    await expect(queue('late')).toContainText('Window')
    await page.goto(`/t/shifts/${ref}/queues?find=shift&edit=root.shift.late`)
    await expect(dialog.getByRole('alert').filter({ hasText: 'The window always holds' })).toContainText('= 90')
  })

  await test.step('deleting it closes it', async () => {
    await page.goto(`/t/shifts/${ref}/timetables`)
    await button(rowOf(page, 'always'), 'Delete').click()
    await submit(page, 'Delete')
    await expect(page.getByText('Window open')).toBeHidden()
    await openPage(page, 'Changes', 'History')
    await expect(rowOf(page, '4')).toContainText('Deployed')
  })

  await test.step('a queue that is stopped, capped, opened and given more from outside is marked', async () => {
    const outsider = `${await tenantWithSandbox(api, 'shifts-outsider')}/${ref}`
    await api('POST', `${outsider}/pull`, { connection: 'yarn' })
    await api('PUT', `${outsider}/queues/root.shift.late`, {
      shares: { DEFAULT_PARTITION: { capacity: 70, maximum: 80 } },
      state: 'STOPPED',
      submit: { users: ['*'] },
      siblings: { 'root.shift.day': shares(30) },
    })
    await deploy(api, 'shifts-outsider')
    await api('POST', `${cluster}/refresh`)
    await page.goto(`/t/shifts/${ref}/queues?find=shift`)
    await expect(queue('day')).toContainText('Drifted')
    await queue('late').getByRole('link', { name: 'Drifted' }).click()
  })

  await test.step('one share selects its sibling, and each of the other rows is put back alone', async () => {
    await page.getByLabel(`Select ${shareName('day')}`).check()
    await expect(page.getByLabel(`Select ${shareName('late')}`)).toBeChecked()
    await expectAccessible(page)
    await button(page, 'Put 2 selected back').click()
    await deployPlan(page, '', 'Put back')
    for (const field of ['State', 'Who may submit', 'Partition DEFAULT_PARTITION › Maximum']) {
      const row = page.getByRole('row').filter({ hasText: `Queue root.shift.late › ${field}` })
      await button(row, 'Put back').click()
      await deployPlan(page, '', 'Put back')
      await expect(row).toHaveCount(0)
    }
    expect((await api('POST', `${cluster}/refresh`)).drift).toEqual([])
  })

  // Other tests share the simulated cluster.
  await api('POST', `${cluster}/rollback`, { revision: 1 })
  await deploy(api, 'shifts')
})
