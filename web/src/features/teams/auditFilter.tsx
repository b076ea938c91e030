import { Button, Checkbox, Input, Select } from 'antd'
import { SearchOutlined } from '@ant-design/icons'
import { useState } from 'react'
import { useLocation, useNavigationType, useSearchParams } from 'react-router'
import { listAudit } from '@/api/limits.json'
import { optionsOf, useTexts } from '@/i18n'
import { DateInput } from '@/ui/DateInput'
import { Pill } from '@/ui/Pill'
import { actionNames, auditTexts } from './auditTexts'

const fields = ['search', 'action', 'refused', 'since', 'until', 'personId', 'actor', 'subject', 'tenantId'] as const

type Filter = Partial<Record<(typeof fields)[number], string>>

const filterOf = (params: URLSearchParams): Filter =>
  Object.fromEntries(fields.map((name) => [name, params.get(name) ?? '']))

const paramsOf = (filter: Filter) => new URLSearchParams(Object.entries(filter).filter(([, value]) => value))

/** The start of a day in the reader's time zone, or nothing. */
function startOf(day = '', later = 0) {
  const start = new Date(`${day}T00:00`)
  start.setDate(start.getDate() + later)
  return Number.isNaN(start.getTime()) ? '' : start.toISOString()
}

/**
 * One filter for the controls, the list and the export, so that they cannot disagree.
 * The URL follows it, and it follows the URL when a link or Back changes that.
 */
export function useAuditFilter() {
  const [params, setParams] = useSearchParams()
  const { key } = useLocation()
  const [{ filter, visit }, setState] = useState({ filter: filterOf(params), visit: key })
  if (useNavigationType() !== 'REPLACE' && key !== visit) setState({ filter: filterOf(params), visit: key })
  function change(part: Filter) {
    setState({ filter: { ...filter, ...part }, visit })
    setParams(paramsOf({ ...filter, ...part }), { replace: true })
  }
  const { since, until, refused } = filter
  const query = paramsOf({
    ...filter,
    since: startOf(since),
    until: startOf(until, 1),
    refused: refused === 'true' ? refused : '',
  })
  return { filter, change, query: String(query) }
}

interface Props {
  filter: Filter
  change: (part: Filter) => void
  /** Who the filter's personId is. */
  person: string
}

export function AuditFilters({ filter, change, person }: Props) {
  const t = useTexts(auditTexts)
  const actions = optionsOf(useTexts(actionNames))
  const { tenantId, ...narrowing } = filter
  const day = (name: 'since' | 'until') => (
    <label className="row">
      {t[name]}
      <DateInput style={{ width: 150 }} value={filter[name]} onChange={(value) => change({ [name]: value })} />
    </label>
  )
  return (
    <div className="stack tight">
      <div className="row">
        <Input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          prefix={<SearchOutlined aria-hidden />}
          maxLength={listAudit.search.maxLength}
          style={{ width: 340 }}
          value={filter.search}
          onChange={(event) => change({ search: event.target.value })}
        />
        <Select<string>
          allowClear
          showSearch={{ optionFilterProp: ['label', 'value'] }}
          aria-label={t.action}
          placeholder={t.anyAction}
          style={{ width: 300 }}
          options={actions}
          value={filter.action || undefined}
          onChange={(action) => change({ action: action ?? '' })}
        />
        <Checkbox
          checked={filter.refused === 'true'}
          onChange={(event) => change({ refused: event.target.checked ? 'true' : '' })}
        >
          {t.onlyRefused}
        </Checkbox>
      </div>
      <div className="row">
        {day('since')}
        {day('until')}
        {filter.personId && <Pill tone="info">{t.onlyBy(person)}</Pill>}
        {filter.actor && <Pill tone="info">{t.onlyBy(filter.actor)}</Pill>}
        {filter.subject && <Pill tone="info">{t.onlyAbout(filter.subject)}</Pill>}
        {Object.values(narrowing).some(Boolean) && (
          <Button onClick={() => change({ ...filterOf(new URLSearchParams()), tenantId })}>{t.clear}</Button>
        )}
      </div>
    </div>
  )
}
