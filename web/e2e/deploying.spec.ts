import { expect, expectAccessible, test } from './support'
import { button, choose, decide, submit } from './support/console'

test('switching to Fair needs labels off, a second person if policy says so, and the operator', async ({
  page,
  api,
}) => {
  const dialog = page.getByRole('dialog')
  const labelSwitch = page.getByRole('switch', { name: 'Label scheduling' })
  const chooseFair = () => choose(page, page.getByRole('combobox', { name: 'Scheduler' }), 'Fair Scheduler')
  const { bmr } = await api('GET', '/tenants/demo/connections/sandbox-bmr')
  await api('PUT', '/tenants/manual', {})
  // The demo's operator does not know the cluster by this name, and so leaves the instructions to the test.
  const urls = [bmr.resourceManager.urls[0].replace('127.0.0.1', 'localhost')]
  await api('PUT', '/tenants/manual/connections/yarn', { type: 'yarn', yarn: { ...bmr.resourceManager, urls } })
  await api('POST', '/tenants/manual/yarn-clusters/hive/pull', { connection: 'yarn' })
  await api('PUT', '/tenants/manual/yarn-clusters/hive/label-scheduling', { enabled: true })
  await api('PUT', '/tenants/manual/policy', { approval: { all: true } })

  await page.goto('/t/manual/yarn-clusters/hive/queues')
  await chooseFair()
  await button(dialog, 'OK').click()
  await expect(dialog.getByRole('alert')).toContainText('Fair')
  await button(dialog, 'Cancel').click()
  await page.getByRole('tab', { name: 'Labels' }).click()
  await labelSwitch.click()
  await submit(page)
  await expect(labelSwitch).not.toBeChecked()
  await page.getByRole('tab', { name: 'Queues' }).click()
  await chooseFair()
  await submit(page)
  await expect(page.getByText('cannot be edited here')).toBeVisible()
  await page.getByRole('tab', { name: 'Labels' }).click()
  await expect(labelSwitch).toBeDisabled()
  await expect(page.getByText('Not met')).toBeVisible()

  await button(page, 'Deploy all').click()
  await dialog.getByRole('textbox', { name: 'Type hive to confirm' }).fill('hive')
  await expectAccessible(page)
  await button(dialog, 'Request approval').click()
  await expect(button(dialog, 'Approve')).toBeDisabled()
  await expect(page.getByText('A deployment has yet to be approved.')).toBeVisible()
  await decide(page, 'Cancel deployment')
  await api('PUT', '/tenants/manual/policy', {})
  await button(dialog, 'Plan and retry').click()
  await dialog.getByRole('textbox', { name: 'Type hive to confirm' }).fill('hive')
  await button(dialog, 'Deploy').click()
  await dialog.getByRole('link', { name: 'Open the deployment’s page' }).click()
  await expect(page.getByText('<name>yarn.resourcemanager.scheduler.class</name>')).toBeVisible()
  await expectAccessible(page)
  await decide(page, 'Cancel deployment')
  await expect(button(page, 'Plan and retry')).toBeVisible()
})
