import { connection, saveAndDeploy, smallCluster, tenantWithAccount } from './cloud'
import { becomeDemoUser } from './people'
import { actAs, adminToken, expect, expectAccessible, test } from './support'
import { button, choose, decide, submit } from './support/console'

const [staging, production] = ['ehpc-clusters/staging', 'ehpc-clusters/production']

test('one approval takes a change through two stages, and another set takes it back', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'staged')
  for (const ref of [staging, production]) {
    const spec = smallCluster(ref.replace('ehpc-clusters/', 'staged-'))
    await saveAndDeploy(api, tenant, ref, spec)
    await api('PUT', `${tenant}/${ref}`, { connection, spec: { ...spec, MaxCount: 20 } })
  }
  await api('PUT', `${tenant}/groups/demo-operators`, { role: 'operator' })
  await api('PUT', `${tenant}/policy`, { approval: { all: true } })
  const status = page.getByRole('status').first()

  await page.goto('/t/staged/change-sets')
  await button(page, 'New change set').click()
  await choose(page, page.getByLabel('Resources of stage 1'), staging)
  await button(page, 'Add a stage').click()
  await expect(button(page, 'Request approval')).toBeDisabled()
  await choose(page, page.getByLabel('Resources of stage 2'), production)
  await page.reload()
  await expect(page.getByRole('region', { name: production })).toContainText('Maximum nodes')
  await page.getByLabel('Reason').fill('Term begins')
  await expectAccessible(page)

  // The plan on screen is no longer the one that would run.
  const { spec } = await api('GET', `${tenant}/${production}`)
  await api('PUT', `${tenant}/${production}`, { connection, spec: { ...spec, MaxCount: 30 } })
  await button(page, 'Request approval').click()
  await expect(page.getByText('These are the new plans.')).toBeVisible()
  await expect(page.getByRole('region', { name: production })).toContainText('30')
  await button(page, 'Request approval').click()
  await expect(status).toHaveText('Awaiting approval')
  await expect(button(page, 'Approve')).toBeDisabled()

  await becomeDemoUser(page, 'operator')
  await page.reload()
  await expect(page.getByRole('region', { name: production })).toContainText('Maximum nodes')
  await expectAccessible(page)
  await decide(page, 'Approve')
  await expect(status).toHaveText('Succeeded')
  await page.getByRole('link', { name: production }).click()
  await page.getByRole('link', { name: 'Stage 2' }).click()
  await expect(page.getByRole('heading', { name: 'Change set', exact: true })).toBeVisible()

  await actAs(page, adminToken)
  await api('PUT', `${tenant}/policy`, {})
  await page.reload()
  await button(page, 'Roll back').click()
  await submit(page, 'Roll back')
  await expect(page.getByLabel('Reason')).toHaveValue(/^Roll back change set /)
  await button(page, 'Deploy').click()
  await expect(status).toHaveText('Succeeded')
  for (const ref of [staging, production]) {
    expect(await api('GET', `${tenant}/${ref}`)).toMatchObject({ spec: { MaxCount: 10 }, status: { pending: [] } })
  }
  await page.goto('/t/staged/change-sets')
  await expect(page.getByRole('link', { name: 'production → staging' })).toBeVisible()
})
