import { useMutation } from '@tanstack/react-query'
import { api } from '@/api/client'
import { usePages } from '@/api/pages'
import type { GroupRole, Member } from '@/api/schema'
import { roles, useMe, useTenant, type Role } from '@/api/session'
import { useSaveSetting, type Condition } from '@/editing/useSaveSetting'
import { useTexts } from '@/i18n'
import { AddAction } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { Page, Panel } from '@/ui/Page'
import { PagedTable } from '@/ui/PagedTable'
import { Pill } from '@/ui/Pill'
import { ConfirmAction, RowAction, RowActions } from '@/ui/RowActions'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { useShowError } from '@/ui/useShowError'
import { memberTexts } from './accessTexts'
import { AddGroupDialog, AddPersonDialog } from './GrantDialogs'
import { describePerson } from './describePerson'
import { groupGrant, personGrant, type Grant } from './grants'
import { RoleSelect } from './RoleSelect'
import { texts } from './texts'
import { useRoleName } from './useRoleName'

export default function MembersPage() {
  return (
    <Page title={useTexts(texts).members} description={useTexts(memberTexts).about}>
      <Groups />
      <People />
    </Page>
  )
}

/** The columns that change and remove a role, whoever holds it. */
function useGrantColumns<T extends { role: string; etag: string; suspended?: boolean }>(grantOf: (row: T) => Grant) {
  const t = useTexts(memberTexts)
  const c = useTexts(common)
  const saveSetting = useSaveSetting()
  const me = useMe()
  const open = useDialog()
  const roleName = useRoleName()
  function save({ row, role }: { row: T; role: Role }) {
    const { get, give } = grantOf(row)
    const put = (header: Condition) => give(role, header)
    return saveSetting({
      etag: row.etag,
      put,
      get,
      mine: { role },
      labels: { role: texts.role },
      values: { role: roleName },
      theirs: (stored) => ({ role: stored.role }),
    })
  }
  const change = useMutation({ mutationFn: save, onError: useShowError() })
  const ownWarning = (row: T) => (row.role === 'admin' && grantOf(row).reaches(me) ? t.ownAdminRole : '')
  // Giving the admin role back would not bring back the agents' tokens that end with it.
  function choose(row: T, role: Role) {
    if (row.role !== 'admin') return change.mutate({ row, role })
    void open((close) => (
      <FormDialog
        danger
        title={t.lowerTitle(grantOf(row).name, roleName(role))}
        submitLabel={t.lower}
        onSubmit={() => save({ row, role })}
        onClose={close}
      >
        {`${ownWarning(row)} ${t.lowerHint}`}
      </FormDialog>
    ))
  }
  return [
    {
      title: useTexts(texts).role,
      width: 260,
      render: (row: T) => (
        <div className="row">
          <RoleSelect
            among={roles}
            aria-label={t.roleOf(grantOf(row).name)}
            style={{ width: 140 }}
            value={row.role as Role}
            onChange={(role) => choose(row, role)}
          />
          {row.suspended && <Pill tone="warning">{t.suspended}</Pill>}
        </div>
      ),
    },
    {
      title: c.actions,
      width: 180,
      render: (row: T) => {
        const { name, remove } = grantOf(row)
        return (
          <RowActions>
            {row.suspended && (
              <RowAction onClick={() => change.mutate({ row, role: row.role as Role })}>{t.giveAgain}</RowAction>
            )}
            <ConfirmAction
              label={c.remove}
              question={t.removeTitle(name)}
              consequence={`${ownWarning(row)} ${t.removeHint}`}
              onConfirm={() => remove(row.etag)}
            />
          </RowActions>
        )
      },
    },
  ]
}

function Groups() {
  const t = useTexts(memberTexts)
  const tenant = useTenant()
  const open = useDialog()
  const pages = usePages(['groups', tenant], (cursor) =>
    api.GET('/tenants/{tenant}/groups', { params: { path: { tenant }, query: { cursor } } }),
  )
  const columns = [
    { title: useTexts(texts).group, dataIndex: 'group' },
    ...useGrantColumns(({ group }: GroupRole) => groupGrant(tenant, group)),
  ]
  const add = (
    <AddAction needs="admin" onClick={() => open((close) => <AddGroupDialog onClose={close} />)}>
      {t.addGroup}
    </AddAction>
  )
  return (
    <Panel title={t.groups} actions={add}>
      <PagedTable pages={pages} rowKey="group" columns={columns} empty={t.noGroups} />
    </Panel>
  )
}

function People() {
  const t = useTexts(memberTexts)
  const tenant = useTenant()
  const open = useDialog()
  const pages = usePages(['members', tenant], (cursor) =>
    api.GET('/tenants/{tenant}/members', { params: { path: { tenant }, query: { cursor } } }),
  )
  const columns = [
    { title: useTexts(common).name, dataIndex: 'name' },
    { title: t.email, render: ({ id, email }: Member) => describePerson({ id, email }) },
    { title: t.lastSignIn, render: ({ signedInAt }: Member) => <Time at={signedInAt} /> },
    ...useGrantColumns((member: Member) => personGrant(tenant, member)),
  ]
  const add = (
    <AddAction type="default" needs="admin" onClick={() => open((close) => <AddPersonDialog onClose={close} />)}>
      {t.addPerson}
    </AddAction>
  )
  return (
    <Panel title={t.people} actions={add}>
      <PagedTable pages={pages} rowKey="id" columns={columns} empty={t.noPeople} />
    </Panel>
  )
}
