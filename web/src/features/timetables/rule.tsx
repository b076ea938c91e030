import type { Edit, Timetable } from '@/api/schema'
import { FieldPath } from '@/deploy/Changes'
import { useTexts } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { useKindWord } from '@/registry/words'
import { Time } from '@/ui/Time'
import { useValueLines } from '@/ui/valueLines'
import { texts } from './texts'

export function When({ rule: { at, from, until, cron, duration, timeZone } }: Timetable) {
  const t = useTexts(texts)
  if (until) {
    return (
      <div>
        <Time at={from} exact /> – <Time at={until} exact />
      </div>
    )
  }
  if (!cron) return <Time at={at} exact />
  return (
    <div>
      <code style={{ whiteSpace: 'nowrap' }}>{cron}</code> {duration && t.lasting(duration)}
      <div className="quiet">{timeZone}</div>
    </div>
  )
}

const valuesAtFirst = 6

export function Values({ values }: { values: Edit[] }) {
  const t = useTexts(texts)
  const linesOf = useValueLines()
  const line = ({ path, value }: Edit, index: number) => (
    <div key={index}>
      <FieldPath path={path} /> <code>= {linesOf(path, value).join(', ')}</code>
    </div>
  )
  return (
    <>
      {values.slice(0, valuesAtFirst).map(line)}
      {values.length > valuesAtFirst && (
        <details>
          <summary>{t.moreValues(values.length - valuesAtFirst)}</summary>
          {values.slice(valuesAtFirst).map(line)}
        </details>
      )}
    </>
  )
}

export function What({ kind, rule: { patch, scope = 'all', reason } }: Timetable) {
  const t = useTexts(texts)
  const kindWord = useKindWord()
  const draft = scope === 'all' ? t.deploysDraft : `${t.deploysDraft} · ${kindWord(kind, scope)}`
  return (
    <>
      <KindFieldNames kind={kind}>{patch ? <Values values={patch} /> : <span>{draft}</span>}</KindFieldNames>
      {reason && <div style={{ overflowWrap: 'anywhere' }}>{t.because(reason)}</div>}
    </>
  )
}
