import type { TableColumnsType, TableProps } from 'antd'
import type { ReactNode } from 'react'
import { useTexts } from '@/i18n'
import { AddAction } from './Action'
import { ItemForm } from './ItemForm'
import { Page, Panel } from './Page'
import { ListTable } from './PagedTable'
import { ConfirmAction, RowAction, RowActions } from './RowActions'
import type { Loadable } from './states'
import { common } from './texts'
import { useEditedItem } from './useEditedItem'

interface SettingsPageProps<T extends { name: string }> {
  title: string
  texts: Record<'description' | 'add' | 'empty' | 'deleteHint', string>
  query: Loadable<T[]>
  columns: TableColumnsType<T>
  pagination?: TableProps['pagination']
  actionsWidth: number
  /** A row's button before Edit and Delete. */
  firstAction?: (item: T) => ReactNode
  onDelete: (item: T) => Promise<unknown>
  form: (editing: ReturnType<typeof useEditedItem<T>>) => ReactNode
}

/** Lists settings that a tenant keeps by name, and lets an admin add, edit and delete them. */
export function SettingsPage<T extends { name: string }>(props: SettingsPageProps<T>) {
  const { title, texts, query, columns, pagination = false, actionsWidth, firstAction, onDelete, form } = props
  const c = useTexts(common)
  const editing = useEditedItem(query.data)
  const rowActions = (item: T) => (
    <RowActions>
      {firstAction?.(item)}
      <RowAction needs="admin" onClick={() => editing.edit(item.name)}>
        {c.edit}
      </RowAction>
      <ConfirmAction
        needs="admin"
        label={c.delete}
        question={c.deleteTitle(item.name)}
        consequence={texts.deleteHint}
        onConfirm={() => onDelete(item)}
      />
    </RowActions>
  )
  const add = (
    <AddAction needs="admin" onClick={editing.add}>
      {texts.add}
    </AddAction>
  )
  return (
    <Page title={title} description={texts.description} actions={add}>
      <Panel>
        <ListTable<T>
          query={query}
          rowKey="name"
          pagination={pagination}
          empty={texts.empty}
          columns={[...columns, { title: c.actions, width: actionsWidth, render: rowActions }]}
        />
      </Panel>
      <ItemForm name={editing.name}>{editing.exists && form(editing)}</ItemForm>
    </Page>
  )
}
