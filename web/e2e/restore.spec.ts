import { execFileSync } from 'node:child_process'
import { chmodSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { adminToken, expect, expectAccessible, shot, speak, startServer, test as base } from './support'
import { binary } from './support/process'

const headers = { Authorization: `Bearer ${adminToken}` }

/** A server whose data is a restored backup of a demo that had two tokens, two groups and a channel, and deployed a label afterwards. */
const test = base.extend<{ restored: { url: string; tokens: Record<string, string> } }>({
  restored: async ({ playwright }, use) => {
    const folder = mkdtempSync(path.join(tmpdir(), 'clusterdeck-e2e-'))
    chmodSync(folder, 0o755) // Under root, Postgres runs as another account.
    const original = path.join(folder, 'original')
    const copy = path.join(folder, 'copy')
    const backup = path.join(folder, 'backup.zip')
    const before = await startServer(['demo'], { CLUSTERDECK_DATA_DIR: original })
    const request = await playwright.request.newContext({ baseURL: before.url, extraHTTPHeaders: headers })
    const tokens: Record<string, string> = {}
    for (const name of ['pipeline', 'leaked']) {
      const made = await request.post('/api/v1/tenants/demo/tokens', { data: { name, role: 'viewer' } })
      tokens[name] = (await made.json()).token
    }
    for (const group of ['staying', 'dismissed']) {
      await request.put(`/api/v1/tenants/demo/groups/${group}`, { data: { role: 'admin' } })
    }
    await request.put('/api/v1/tenants/demo/channels/pager', {
      data: { type: 'slack', url: `${before.url}/hook`, events: ['queueIdle'] },
    })
    execFileSync(binary, ['backup', backup, '--data-dir', original])
    const cluster = '/api/v1/tenants/demo/yarn-clusters/analytics'
    await request.put(`${cluster}/labels/later`, { data: { exclusive: true, nodes: [] } })
    const { id } = await (await request.post(`${cluster}/deploy`, { data: {} })).json()
    expect((await (await request.get(`/api/v1/tenants/demo/deployments/${id}?wait=1m`)).json()).state).toBe('succeeded')
    execFileSync(binary, ['restore', backup, '--data-dir', copy])
    const after = await startServer(['serve'], { CLUSTERDECK_DATA_DIR: copy })
    await use({ url: after.url, tokens })
    await Promise.all([before.stop(), after.stop()]) // The first one's sandboxes are the second one's targets.
    rmSync(folder, { recursive: true })
  },
  baseURL: ({ restored }, use) => use(restored.url),
})

test('a banner leads an admin to review a restore, keep a token and a role, and resume', async ({
  page,
  request,
  restored,
}) => {
  const statusWith = async (name: string) => {
    const reply = await request.get('/api/v1/me', { headers: { Authorization: `Bearer ${restored.tokens[name]}` } })
    return reply.status()
  }
  await speak(page, 'zh')
  await page.goto('/t/demo/restore')
  await expect(page.getByRole('row', { name: /later/ }).first()).toContainText('标签名称: later')
  await expect(page.getByRole('checkbox', { name: '管理集群 analytics 的队列 root.ml' })).toBeVisible()
  await expect(page.getByRole('checkbox', { name: 'pipeline · 查看者 · 由 admin 创建' })).toBeVisible()
  await shot(page, 'restore.zh')

  await speak(page, 'en')
  await page.goto('/t/demo/members')
  await expect(page.getByRole('row', { name: /dismissed/ }).getByText('Suspended')).toBeVisible()
  await shot(page, 'restore-members')
  const banner = page.getByRole('alert').filter({ hasText: 'Paused after a restore' })
  await banner.getByRole('link', { name: 'Review and resume' }).click()
  await expect(page.getByRole('row', { name: /later/ }).first()).toBeVisible()
  await page.getByRole('checkbox', { name: /pipeline/ }).check()
  await page.getByRole('checkbox', { name: /staying/ }).check()
  await page.getByRole('checkbox', { name: /pager/ }).check()
  expect(await statusWith('pipeline')).toBe(401)
  await expectAccessible(page)
  await shot(page, 'restore')

  await page.getByRole('button', { name: 'Resume' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click()
  await expect(page.getByText('Nothing is paused.')).toBeVisible()
  await expect(banner).toHaveCount(0)
  expect([await statusWith('pipeline'), await statusWith('leaked')]).toEqual([200, 401])
  await expect(await request.get('/api/v1/tenants/demo/channels/pager', { headers })).toBeOK()
  const groups = await request.get('/api/v1/tenants/demo/groups', { headers })
  expect((await groups.json()).items).toEqual([{ group: 'staying', role: 'admin', etag: expect.any(String) }])
})
