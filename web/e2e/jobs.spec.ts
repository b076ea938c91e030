import type { Page } from '@playwright/test'
import { expect, expectAccessible, shot, startProcess, test } from './support'
import { button, choose } from './support/console'

const jobRow = (page: Page, id: string) => page.getByRole('row').filter({ hasText: id })
const topDialog = (page: Page) => page.getByRole('dialog').last()

test('the demo has simulated jobs that wait, with their causes in both languages', async ({ page }) => {
  await page.goto('/t/demo/yarn-clusters/analytics/queues')
  await page.getByRole('tab', { name: 'Jobs' }).click()
  await expect(page.getByText('simulated table load').first()).toBeVisible()
  await expectAccessible(page)
  await shot(page, 'jobs.en')
  await choose(page, page.getByRole('combobox', { name: 'Status' }), 'Waiting')
  await choose(page, page.getByRole('combobox', { name: 'Queue' }), 'root.etl')
  await expect(page.getByText('simulated event stream')).toHaveCount(0)
  await expect(page.getByText('max-parallel-apps lets root.etl.nightly run 5').first()).toBeVisible()
  await button(page, '中文').click()
  await expect(page.getByText('max-parallel-apps 只允许 root.etl.nightly').first()).toBeVisible()
  await button(page, '查看原因').first().click()
  await expect(button(topDialog(page), '保存到草稿')).toBeVisible()
  await shot(page, 'jobs-why.zh')
})

test('the browser holds one page of 10,000 jobs', async ({ page, api }) => {
  const { items, observedAt } = await api('GET', '/tenants/demo/yarn-clusters/analytics/jobs?limit=1')
  // The server's paging has its own test. Here the last part of an ID stands for the cursor.
  await page.route('**/yarn-clusters/analytics/jobs?*', (route) => {
    const query = new URL(route.request().url()).searchParams
    const [from, limit] = [Number(query.get('cursor') ?? 10_000), Number(query.get('limit'))]
    const jobs = Array.from({ length: limit }, (_, index) => ({ ...items[0], id: `application_1_${from - index}` }))
    return route.fulfill({ json: { items: jobs, next: String(from - limit), total: 10_000, observedAt } })
  })
  await page.goto('/t/demo/yarn-clusters/analytics/jobs')
  await expect(page.getByText('10,000 jobs')).toBeVisible()
  for (const first of [9950, 9900, 9850]) {
    await button(page, 'Older').click()
    await expect(jobRow(page, `application_1_${first}`)).toBeVisible()
    await expect(page.getByRole('row')).toHaveCount(51)
  }
  await button(page, 'Newer').click()
  await expect(jobRow(page, 'application_1_9900')).toBeVisible()
})

test.describe('on a real ResourceManager', () => {
  let hadoop: { url: string; control: string }
  let stopHadoop: () => Promise<void>

  test.beforeAll(async () => {
    test.setTimeout(600_000) // The first run fetches Hadoop.
    const started = await startProcess('go', ['run', './internal/tools/yarn', '-until-stdin-closes'], /^(\{.*\})\n/m)
    hadoop = JSON.parse(String(started.match[1]))
    stopHadoop = started.closeInput
  })

  test.afterAll(() => stopHadoop())

  test('a waiting job is freed, and its queue is drained and removed', async ({ page, api, request }) => {
    test.slow()
    const cluster = '/tenants/jobs/yarn-clusters/prod'
    const share = (capacity: number) => ({ DEFAULT_PARTITION: { capacity } })
    const submitJob = async (name: string): Promise<string> => {
      const data = { user: 'ana', queue: 'etl', name, memoryMB: 1024, containers: 1 }
      return (await (await request.post(`${hadoop.control}/jobs`, { data, timeout: 120_000 })).json()).id
    }
    const onYarn = async (id: string) =>
      (await (await request.get(`${hadoop.url}/ws/v1/cluster/apps/${id}`)).json()).app
    await api('PUT', '/tenants/jobs', {})
    await api('PUT', '/tenants/jobs/connections/rm', { type: 'yarn', yarn: { urls: [hadoop.url], user: 'yarn' } })
    await api('POST', `${cluster}/pull`, { connection: 'rm' })
    await api('PUT', `${cluster}/queues/root.etl`, {
      shares: { DEFAULT_PARTITION: { capacity: 5, maximum: 7 } },
      properties: { 'user-limit-factor': 10 },
      siblings: { 'root.default': share(95) },
    })
    await api('GET', `/tenants/jobs/deployments/${(await api('POST', `${cluster}/deploy`, {})).id}?wait=1m`)
    const [stuck, kept] = [await submitJob('stuck'), await submitJob('kept')]
    await expect.poll(async () => (await onYarn(kept)).runningContainers).toBe(1)
    const late = await submitJob('<b>late</b>')

    await test.step('explain says that a new job would wait, and the list says why one does', async () => {
      await page.goto('/t/jobs/yarn-clusters/prod/explain?user=bo&queue=root.etl&source=live')
      await expect(page.getByText('would wait if it were submitted now')).toBeVisible()
      await page.getByRole('tab', { name: 'Jobs' }).click()
      await expect(jobRow(page, late)).toContainText('<b>late</b>')
      await expect(jobRow(page, late)).toContainText('as maximum-capacity is 7')
    })

    await test.step('its fix is saved and deployed, and it gets its container', async () => {
      await button(jobRow(page, late), 'Why?').click()
      await expect(topDialog(page).getByRole('row', { name: /› Maximum/ })).toContainText('10')
      await expectAccessible(page)
      await shot(page, 'jobs-why.en')
      await button(topDialog(page), 'Save to the draft').click()
      await button(topDialog(page), 'Deploy').click()
      await expect(topDialog(page).getByText('Update the queues in one change')).toBeVisible()
      await button(topDialog(page), 'Deploy').click()
      await expect(page.getByText('The target was read back and agrees.')).toBeVisible()
      await expect.poll(async () => (await onYarn(late)).runningContainers).toBe(1)
    })

    await test.step('the plan that removes the queue lists its jobs, and takes a time to kill them', async () => {
      await api('DELETE', `${cluster}/queues/root.etl`, { siblings: { 'root.default': share(100) } })
      await page.goto('/t/jobs/yarn-clusters/prod/queues')
      await button(page, 'Deploy all').click()
      await expect(topDialog(page).getByText('3 jobs in the queues that stop')).toBeVisible()
      await choose(page, topDialog(page).getByRole('combobox'), 'Kill them after 30m')
      await expect(topDialog(page).getByText('Give the jobs of root.etl 30m to end')).toBeVisible()
      await topDialog(page).getByRole('textbox', { name: 'Type prod to confirm' }).fill('prod')
      await shot(page, 'jobs-plan.en')
      await button(topDialog(page), 'Deploy').click()
      await expect(page.getByText('Jobs remaining: 3')).toBeVisible()
      await page.getByRole('link', { name: 'Open the deployment’s page' }).click()
      await expect(button(page, 'Kill')).toHaveCount(3)
      await shot(page, 'jobs-drain.en')
    })

    await test.step('while it waits, one job is killed and two are moved', async () => {
      const withActions = (id: string) => jobRow(page, id).filter({ has: button(page, 'Move') })
      await button(withActions(stuck), 'Kill').click()
      await topDialog(page).getByLabel('Reason').fill('nobody reads its output')
      await button(topDialog(page), 'Kill').click()
      await expect(withActions(stuck)).toHaveCount(0)
      for (const id of [kept, late]) {
        await button(withActions(id), 'Move').click()
        await choose(page, topDialog(page).getByRole('combobox'), 'root.default')
        await button(topDialog(page), 'Move').click()
        await expect(page.getByRole('dialog')).toHaveCount(0)
      }
      await expect(page.getByText('The target was read back and agrees.')).toBeVisible()
      expect(await onYarn(kept)).toMatchObject({ state: 'RUNNING', queue: 'root.default', runningContainers: 1 })
      expect(await onYarn(stuck)).toMatchObject({
        state: 'KILLED',
        diagnostics: expect.stringContaining('nobody reads'),
      })
    })
  })
})
