import { connection, smallCluster, tenantWithAccount } from './cloud'
import { expect, expectAccessible, shot, speak, test } from './support'
import { button, choose, deployPlan, rowOf, submit } from './support/console'

const lab = 'ehpc-clusters/lab'

test('a freeze stops a deploy until an admin overrides it with a reason', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'frozen')
  await api('PUT', `${tenant}/${lab}`, { connection, spec: smallCluster('frozen') })
  const dialog = page.getByRole('dialog')

  await page.goto('/t/frozen/freezes')
  await button(page, 'Add a freeze').click()
  await dialog.getByLabel('Name', { exact: true }).fill('always')
  await dialog.getByLabel('Reason').fill('Nobody is on call')
  await dialog.getByLabel('Repeatedly').check()
  await dialog.getByLabel('Begins').fill('0 0 * * *')
  await dialog.getByLabel('Lasts').fill('48h')
  await choose(page, dialog.getByLabel('Resources'), lab)
  await expectAccessible(page)
  await submit(page, 'Save')
  await expect(rowOf(page, 'always')).toContainText('In force')

  await page.goto(`/t/frozen/${lab}`)
  await button(page, 'Deploy').click()
  await expect(dialog.getByText('Nobody is on call')).toBeVisible()
  await expect(button(dialog, 'Deploy')).toBeDisabled()
  await dialog.getByLabel('Override the freeze').check()
  await dialog.getByRole('textbox', { name: 'Reason' }).fill('The lab opens today')
  await deployPlan(page)
  const [deployed] = (await api('GET', `${tenant}/deployments`)).items
  expect(deployed).toMatchObject({ reason: 'The lab opens today', overrodeFreezes: [{ name: 'always' }] })

  await api('PUT', `${tenant}/${lab}/timetables/opening`, {
    from: new Date(),
    until: new Date(Date.now() + 3_600_000),
    patch: [{ path: 'MaxCount', value: 40 }],
  })
  await page.goto(`/t/frozen/${lab}/timetables`)
  await expect(rowOf(page, 'opening')).toContainText('Nobody is on call')
  await button(rowOf(page, 'opening'), 'Plan and retry').click()
  await dialog.getByLabel('Reason').fill('The first class is full')
  await button(dialog, 'Plan and retry').click()
  await dialog.getByLabel('Override the freeze').check()
  await submit(page, 'Plan and retry')
  await expect(rowOf(page, 'opening')).toContainText('Open now')
})

test('the policy takes an exception, and notices take an e-mail channel', async ({ page, api }) => {
  const tenant = await tenantWithAccount(api, 'exceptional')
  await page.goto('/t/exceptional/policy')
  await button(page, 'Add an exception for some resources').click()
  await choose(page, page.getByRole('main').getByLabel('Resources'), `connections/${connection}`)
  await page.getByLabel('Every deployment').last().check()
  await page.getByLabel('Groups that may approve').last().fill('sre')
  await page.keyboard.press('Enter')
  await button(page, 'Save').click()
  await expect(button(page, 'Discard edits')).toBeDisabled()
  expect((await api('GET', `${tenant}/policy`)).approvalFor).toEqual([
    { resources: [`connections/${connection}`], all: true, approvers: ['sre'] },
  ])

  const dialog = page.getByRole('dialog')
  await page.goto('/t/exceptional/notices')
  await button(page, 'Add a channel').click()
  await dialog.getByLabel('Name', { exact: true }).fill('mail')
  await choose(page, dialog.getByLabel('Type'), 'E-mail')
  // Nothing happens in this tenant, so the address is never dialled.
  await dialog.getByLabel('Mail server').fill('smtp://127.0.0.1:1')
  await dialog.getByLabel('Sender').fill('deck@example.com')
  await dialog.getByLabel('Recipients').fill('ops@example.com,')
  await submit(page, 'Save')
  expect(await api('GET', `${tenant}/channels/mail`)).toMatchObject({
    from: 'deck@example.com',
    to: ['ops@example.com'],
  })
})

test.describe('in an English browser in Shanghai', () => {
  test.use({ timezoneId: 'Asia/Shanghai' })

  test('times are typed, picked and cleared in the console’s language', async ({ page, api }) => {
    const freeze = '/tenants/dated/freezes/holiday'
    await api('PUT', '/tenants/dated', {})
    await api('PUT', freeze, { reason: 'Holiday', from: '2099-10-01T00:00:00Z', until: '2099-10-07T00:00:00Z' })
    await speak(page, 'zh')
    await page.goto('/t/dated/freezes?edit=holiday')
    const [from, until] = [page.getByLabel('开始时间'), page.getByLabel('结束时间')]
    const calendar = page.locator('.ant-picker-dropdown:visible')
    await expect(from).toHaveValue('2099-10-01 08:00')
    await expect(from).toHaveAttribute('placeholder', '年-月-日 时:分')

    await until.click()
    await expect(calendar).toContainText('一二三四五六日')
    await calendar.getByTitle('2099-10-09').click()
    await expect(until).toHaveValue('2099-10-09 08:00')
    await shot(page, 'freeze.zh')
    await until.press('Escape')
    await expect(calendar).toHaveCount(0)

    await from.fill('')
    await from.press('Tab')
    await until.click()
    await expect(calendar).toHaveCount(1)
    await until.selectText()
    await until.pressSequentially('2099-10-08 09:3', { delay: 30 })
    await expect(calendar).toHaveCount(0)
    await until.click()
    await expect(calendar).toHaveCount(1)
    await until.press('End')
    await until.press('0')
    await expect(calendar).toHaveCount(0)
    await until.press('Enter')
    await expect(until).toHaveValue('2099-10-08 09:30')
    await submit(page, '保存')
    const saved = await api('GET', freeze)
    expect(saved.from).toBeUndefined()
    expect(new Date(saved.until)).toEqual(new Date('2099-10-08T01:30:00Z'))

    await page.goto('/t/dated/audit')
    await page.getByPlaceholder('年-月-日').first().fill('2099-01-01')
    await expect(page).toHaveURL(/since=2099-01-01/)
  })
})
