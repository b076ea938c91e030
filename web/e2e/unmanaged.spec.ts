import { expect, expectAccessible, test, type Api } from './support'
import { button, deployPlan, submit, tenantWithSandbox } from './support/console'

const ref = 'yarn-clusters/shared'

async function adopt(api: Api, tenant: string) {
  const cluster = `${await tenantWithSandbox(api, tenant)}/${ref}`
  await api('POST', `${cluster}/pull`, { connection: 'yarn' })
  return cluster
}

async function deploy(api: Api, tenant: string) {
  const { id } = await api('POST', `/tenants/${tenant}/${ref}/deploy`, { confirm: 'shared' })
  expect(await api('GET', `/tenants/${tenant}/deployments/${id}?wait=2m`)).toMatchObject({ state: 'succeeded' })
}

test('queues added on the cluster are explained, left alone by a plan, and kept or removed', async ({ page, api }) => {
  const dialog = page.getByRole('dialog')
  const cluster = await adopt(api, 'owner')
  const outsider = await adopt(api, 'owner-outsider')

  await test.step('a plan says that the cluster agrees while it does', async () => {
    await page.goto(`/t/owner/${ref}/explain?user=ana&queue=root.stray`)
    await expect(page.getByText('No queue, or more than one, is called root.stray.')).toBeVisible()
    await button(page, 'Deploy all').click()
    await expect(dialog.getByText('The target already agrees.')).toBeVisible()
    await button(dialog, 'Cancel').click()
  })

  for (const queue of ['root.stray', 'root.welcome']) {
    await api('PUT', `${outsider}/queues/${queue}`, { shares: { DEFAULT_PARTITION: { capacity: 0 } } })
  }
  await deploy(api, 'owner-outsider')

  await test.step('asking again reads the cluster again', async () => {
    await button(page, 'Explain').click()
    await expect(page.getByText('No queue, or more than one, is called root.stray.')).toBeHidden()
    await expect(page.getByText('The cluster was read:')).toBeVisible()
  })

  await test.step('the plan lists them, and no longer says that the cluster agrees', async () => {
    await button(page, 'Deploy all').click()
    await expect(dialog.getByRole('heading', { name: '2 items left alone' })).toBeVisible()
    await expect(dialog.getByRole('row', { name: /root\.stray/ })).toBeVisible()
    await expect(dialog.getByText('already agrees')).toHaveCount(0)
    await expectAccessible(page)
    await button(dialog, 'Cancel').click()
  })

  await test.step('one is kept and the other removed', async () => {
    const row = (queue: string) => page.getByRole('row').filter({ hasText: `Queue ${queue}` })
    await page.getByRole('tab', { name: 'Drift' }).click()
    await button(row('root.welcome'), 'Keep').click()
    await submit(page, 'Keep')
    await button(row('root.stray'), 'Put back').click()
    await deployPlan(page, 'shared', 'Put back')
    const { live, drift } = await api('POST', `${cluster}/refresh`)
    const paths = live.spec.queues.map(({ path }: { path: string }) => path)
    expect(paths).toContain('root.welcome')
    expect(paths).not.toContain('root.stray')
    expect(drift).toEqual([])
  })

  // Other tests share the simulated cluster.
  await api('DELETE', `${cluster}/queues/root.welcome`)
  await deploy(api, 'owner')
})

test('keys added on the cluster are kept or removed', async ({ page, api }) => {
  const cluster = await adopt(api, 'keys')
  const outsider = await adopt(api, 'keys-outsider')
  const { spec: original } = await api('GET', cluster)
  const changed = structuredClone(original)
  changed.properties['yarn.scheduler.capacity.node-locality-delay'] = '7'
  const etl = changed.queues.find(({ path }: { path: string }) => path === 'root.etl')
  etl.properties = { ...etl.properties, 'maximum-applications': '0' }
  await api('PUT', outsider, { spec: changed })
  await deploy(api, 'keys-outsider')

  await page.goto(`/t/keys/${ref}/drift`)
  await button(page, 'Read now').click()
  const row = (key: string) => page.getByRole('row').filter({ hasText: key })
  await expect(row('maximum-applications')).toContainText('Unmanaged')
  await button(row('node-locality-delay'), 'Keep').click()
  await submit(page, 'Keep')
  await button(row('maximum-applications'), 'Put back').click()
  await deployPlan(page, '', 'Put back')
  const { live, drift } = await api('POST', `${cluster}/refresh`)
  expect(live.spec.queues).toEqual(original.queues)
  expect(live.spec.properties).toEqual(changed.properties)
  expect(drift).toEqual([])

  // Other tests share the simulated cluster.
  await api('PUT', cluster, { spec: original })
  await deploy(api, 'keys')
})
