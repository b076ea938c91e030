import { $api, api } from '@/api/client'
import { unlessDoneAlready } from '@/api/errors'
import type { Channel } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useTexts, wordFor } from '@/i18n'
import { Pill } from '@/ui/Pill'
import { TestAction } from '@/ui/RowActions'
import { SettingsPage } from '@/ui/SettingsPage'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { ChannelDialog } from './ChannelDialog'
import { channelTypes, eventNames, texts } from './texts'

function LastDelivery({ lastDelivery, suspended }: Channel) {
  const t = useTexts(texts)
  if (suspended) return <Pill tone="warning">{t.suspended}</Pill>
  if (!lastDelivery) return '–'
  const { at, error } = lastDelivery
  return (
    <>
      <Pill tone={error ? 'danger' : 'success'}>{error ? t.failed : t.delivered}</Pill> <Time at={at} />
      {error && <div className="quiet">{error.message}</div>}
    </>
  )
}

export default function NoticesPage() {
  const t = useTexts(texts)
  const c = useTexts(common)
  const types = useTexts(channelTypes)
  const eventWords = useTexts(eventNames)
  const tenant = useTenant()
  const list = { params: { path: { tenant } } }
  const channels = $api.useQuery('get', '/tenants/{tenant}/channels', list, { select: ({ items }) => items })
  const test = (name: string) =>
    api
      .POST('/tenants/{tenant}/channels/{name}/test', { params: { path: { tenant, name } } })
      .catch(unlessDoneAlready)
      .then(() => t.tested)
  return (
    <SettingsPage<Channel>
      title={t.notices}
      texts={t}
      query={channels}
      columns={[
        { title: c.name, dataIndex: 'name' },
        { title: c.type, render: (_, { type }) => wordFor(types, type) },
        {
          title: t.events,
          render: (_, { events }) => events.map((event) => wordFor(eventWords, event)).join(' · ') || c.all,
        },
        { title: t.lastDelivery, render: (_, channel) => <LastDelivery {...channel} /> },
      ]}
      actionsWidth={240}
      firstAction={({ name }) => <TestAction sends needs="admin" label={t.test} onTest={() => test(name)} />}
      onDelete={({ name, etag }) =>
        api.DELETE('/tenants/{tenant}/channels/{name}', {
          params: { path: { tenant, name }, header: { 'If-Match': etag } },
        })
      }
      form={({ item, taken, close }) => <ChannelDialog channel={item} taken={taken} onClose={close} />}
    />
  )
}
