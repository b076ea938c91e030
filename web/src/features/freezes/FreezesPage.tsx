import { $api, api } from '@/api/client'
import type { Freeze } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useTexts } from '@/i18n'
import { patternTexts } from '@/resources/patternTexts'
import { Pill } from '@/ui/Pill'
import { SettingsPage } from '@/ui/SettingsPage'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { FreezeDialog } from './FreezeDialog'
import { texts } from './texts'

// A freeze begins and ends without any event from the server.
const refetchInterval = 30_000

function Status({ active, span }: Freeze) {
  const t = useTexts(texts)
  if (active) return <Pill tone="warning">{t.active}</Pill>
  return span ? <Pill tone="info">{t.coming}</Pill> : <Pill tone="neutral">{t.over}</Pill>
}

function When(freeze: Freeze) {
  const t = useTexts(texts)
  const { from, until } = freeze.span ?? freeze
  return (
    <>
      {from && <Time at={from} exact />} {from ? '→' : t.upTo} <Time at={until} exact />
      {freeze.cron && (
        <div className="quiet">
          <code>{freeze.cron}</code> {t.lasting(freeze.duration ?? '')} · {freeze.timeZone}
        </div>
      )}
    </>
  )
}

export default function FreezesPage() {
  const t = useTexts(texts)
  const c = useTexts(common)
  const p = useTexts(patternTexts)
  const tenant = useTenant()
  const list = { params: { path: { tenant } } }
  const freezes = $api.useQuery('get', '/tenants/{tenant}/freezes', list, {
    select: ({ items }) => items,
    refetchInterval,
  })
  return (
    <SettingsPage<Freeze>
      title={t.freezes}
      texts={t}
      query={freezes}
      columns={[
        { title: c.name, dataIndex: 'name' },
        { title: c.status, render: (_, freeze) => <Status {...freeze} /> },
        { title: t.when, render: (_, freeze) => <When {...freeze} /> },
        { title: p.resources, render: (_, { resources }) => resources?.join(', ') || t.wholeTenant },
        { title: t.reason, dataIndex: 'reason' },
      ]}
      actionsWidth={140}
      onDelete={({ name, etag }) =>
        api.DELETE('/tenants/{tenant}/freezes/{name}', {
          params: { path: { tenant, name }, header: { 'If-Match': etag } },
        })
      }
      form={({ item, taken, close }) => <FreezeDialog freeze={item} taken={taken} onClose={close} />}
    />
  )
}
