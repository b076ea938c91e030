import { Input } from 'antd'
import { useState } from 'react'
import { Link } from 'react-router'
import { api } from '@/api/client'
import { usePages } from '@/api/pages'
import type { Tenant } from '@/api/schema'
import { tenantLink, useMe } from '@/api/session'
import { useSaveSetting } from '@/editing/useSaveSetting'
import { useTexts } from '@/i18n'
import { NameField } from '@/resources/fields'
import { AddAction } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { Field } from '@/ui/Field'
import { ConfirmName, FormDialog } from '@/ui/FormDialog'
import { Page, Panel } from '@/ui/Page'
import { PagedTable } from '@/ui/PagedTable'
import { RowAction, RowActions } from '@/ui/RowActions'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { tenantTexts } from './accessTexts'
import { texts } from './texts'

export default function TenantsPage() {
  const t = useTexts(tenantTexts)
  const c = useTexts(common)
  const words = useTexts(texts)
  const open = useDialog()
  const { platformAdmin } = useMe()
  const pages = usePages(['tenants'], (cursor) => api.GET('/tenants', { params: { query: { cursor } } }))
  const edit = (tenant?: Tenant) => open((close) => <TenantDialog tenant={tenant} onClose={close} />)
  const columns = [
    { title: c.name, render: ({ name }: Tenant) => <Link to={tenantLink(name)}>{name}</Link> },
    { title: t.displayName, dataIndex: 'displayName' },
    { title: t.contact, dataIndex: 'contact' },
    { title: t.created, render: ({ createdAt }: Tenant) => <Time at={createdAt} /> },
    {
      title: c.actions,
      width: 240,
      render: (tenant: Tenant) => (
        <RowActions>
          <RowAction onClick={() => edit(tenant)}>{c.edit}</RowAction>
          <Link style={{ padding: '1px 8px' }} to={tenantLink(tenant.name, 'members')}>
            {words.members}
          </Link>
          <RowAction onClick={() => open((close) => <DeleteDialog tenant={tenant} onClose={close} />)}>
            {c.delete}
          </RowAction>
        </RowActions>
      ),
    },
  ]
  const add = platformAdmin && <AddAction onClick={() => edit()}>{t.create}</AddAction>
  return (
    <Page title={words.tenants} description={t.about} actions={add}>
      <Panel>
        <PagedTable pages={pages} rowKey="id" columns={columns} empty={t.none} />
      </Panel>
    </Page>
  )
}

function TenantDialog({ tenant, onClose }: { tenant?: Tenant; onClose: () => void }) {
  const t = useTexts(tenantTexts)
  const c = useTexts(common)
  const [name, setName] = useState(tenant?.name ?? '')
  const [displayName, setDisplayName] = useState(tenant?.displayName ?? '')
  const [contact, setContact] = useState(tenant?.contact ?? '')
  const [existing] = useState(useMe().tenants)
  const taken = !tenant && existing.some((other) => other.name === name) && t.taken
  const saveSetting = useSaveSetting()
  const path = { tenant: name }
  const body = { displayName, contact }
  const save = () =>
    saveSetting({
      etag: tenant?.etag,
      put: (header) => api.PUT('/tenants/{tenant}', { params: { path, header }, body }),
      get: () => api.GET('/tenants/{tenant}', { params: { path } }),
      mine: body,
      labels: { displayName: tenantTexts.displayName, contact: tenantTexts.contact },
      theirs: (stored) => ({ displayName: stored.displayName, contact: stored.contact }),
    })
  return (
    <FormDialog
      title={tenant?.name ?? t.create}
      submitLabel={c.save}
      disabledBecause={taken || (!name && c.incomplete)}
      onSubmit={save}
      onClose={onClose}
    >
      {!tenant && <NameField value={name} taken={taken} onChange={setName} />}
      <Field label={t.displayName}>
        <Input value={displayName} onChange={(event) => setDisplayName(event.target.value)} />
      </Field>
      <Field label={t.contact} hint={t.contactHint}>
        <Input value={contact} onChange={(event) => setContact(event.target.value)} />
      </Field>
    </FormDialog>
  )
}

function DeleteDialog({ tenant: { name, etag }, onClose }: { tenant: Tenant; onClose: () => void }) {
  const t = useTexts(tenantTexts)
  const c = useTexts(common)
  const [confirm, setConfirm] = useState('')
  const params = { path: { tenant: name }, query: { confirm }, header: { 'If-Match': etag } }
  return (
    <FormDialog
      danger
      title={t.deleteTitle(name)}
      submitLabel={c.delete}
      disabledBecause={confirm !== name && c.incomplete}
      onSubmit={() => api.DELETE('/tenants/{tenant}', { params })}
      onClose={onClose}
    >
      <p>{t.deleteLoses}</p>
      <p>{t.deleteKeeps}</p>
      <ConfirmName name={name} value={confirm} onChange={setConfirm} />
    </FormDialog>
  )
}
