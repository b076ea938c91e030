import { api } from '@/api/client'
import { useConnections } from '@/api/queries'
import type { Connection } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useTexts, wordFor } from '@/i18n'
import { Simulated } from '@/ui/Pill'
import { TestAction } from '@/ui/RowActions'
import { SettingsPage } from '@/ui/SettingsPage'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { ConnectionDialog, settingsOf, testConnection } from './ConnectionDialog'
import { texts, typeNames } from './texts'

function addressOf(connection: Connection) {
  const { urls, region } = settingsOf(connection)
  return [urls, region].flat().filter(Boolean).join(', ')
}

export default function ConnectionsPage() {
  const t = useTexts(texts)
  const c = useTexts(common)
  const types = useTexts(typeNames)
  const connections = useConnections()
  const tenant = useTenant()
  return (
    <SettingsPage<Connection>
      title={t.connections}
      texts={t}
      query={connections}
      pagination={{ pageSize: 50, hideOnSinglePage: true, showSizeChanger: false }}
      columns={[
        {
          title: c.name,
          render: (_, { name, simulated }) => (
            <>
              {name} {simulated && <Simulated />}
            </>
          ),
        },
        { title: c.type, render: (_, { type }) => wordFor(types, type) },
        { title: t.address, render: (_, connection) => <code>{addressOf(connection)}</code> },
        { title: t.updated, render: (_, { updatedAt }) => <Time at={updatedAt} /> },
      ]}
      actionsWidth={180}
      firstAction={({ name }) => (
        <TestAction needs="editor" label={t.test} onTest={() => testConnection(tenant, name)} />
      )}
      onDelete={({ name, etag }) =>
        api.DELETE('/tenants/{tenant}/connections/{name}', {
          params: { path: { tenant, name }, header: { 'If-Match': etag } },
        })
      }
      form={({ item, taken, edit, close }) => (
        <ConnectionDialog connection={item} taken={taken} onEdit={edit} onClose={close} />
      )}
    />
  )
}
