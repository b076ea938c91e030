import { Button } from 'antd'
import { Link } from 'react-router'
import type { AuditEntry, Change } from '@/api/schema'
import { Changes } from '@/deploy/Changes'
import { states } from '@/deploy/texts'
import { useTexts, wordFor } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Pill } from '@/ui/Pill'
import { actionNames, auditTexts, detailNames, operationNames, systemNames } from './auditTexts'
import { describePerson } from './describePerson'
import { useRoleName } from './useRoleName'

interface Props {
  entry: AuditEntry
}

const wrapping = { overflowWrap: 'anywhere' } as const

/** The actor, and the person who answers for it. Their name narrows the log to them. */
export function Who({ entry, onPick }: Props & { onPick: (personId: string) => void }) {
  const t = useTexts(auditTexts)
  const system = useTexts(systemNames)
  const { actor, personId, tokenId, personName = actor, personEmail } = entry
  const work = /^clusterdeck: (.*)/s.exec(actor)?.[1]
  const name =
    work && !tokenId ? `clusterdeck: ${wordFor(system, work).replace(/^timetable /, `${system.timetable} `)}` : actor
  if (!personId) return actor === 'anonymous' ? t.anonymous : name

  const script = tokenId && actor !== personName && /^token (.*)/s.exec(actor)?.[1]
  const person = (
    <Button
      type="link"
      style={{ padding: 0, height: 'auto', whiteSpace: 'normal', textAlign: 'start' }}
      title={t.onlyBy(personName)}
      onClick={() => onPick(personId)}
    >
      {personName}
    </Button>
  )
  // The first administrator's token has their own ID, and is how they sign in.
  const personal = tokenId && !script && tokenId !== personId
  return (
    <div style={wrapping}>
      {script ? (
        <>
          {t.token(script)} <span className="quiet">{t.madeBy}</span>{' '}
        </>
      ) : (
        actor !== personName && `${name} · `
      )}
      {person} {personal && <span className="quiet">{t.personalToken}</span>}
      <div className="quiet">{describePerson({ id: personId, email: personEmail })}</div>
    </div>
  )
}

export function What({ entry: { action, refused, detail, reason } }: Props) {
  const t = useTexts(auditTexts)
  const actions = useTexts(actionNames)
  const operations = useTexts(operationNames)
  if (!refused) return wordFor(actions, action)
  return (
    <>
      <Pill tone="danger">{t.refused}</Pill> {wordFor(operations, String(detail.operation))}
      <div className="quiet">{reason?.code === 'roleNeeded' ? t.roleTooLow : reason?.message}</div>
    </>
  )
}

export function Subject({ entry: { subject, subjectName } }: Props) {
  if (subjectName) return describePerson({ id: subject, name: subjectName })
  return <code style={wrapping}>{subject}</code>
}

export function Details({ entry: { action, subject, detail, requestId } }: Props) {
  const t = useTexts(auditTexts)
  const names = useTexts(detailNames)
  const stateNames = useTexts(states)
  const roleName = useRoleName()
  const { changes, ...rest } = detail
  const roleFields = /^(member|group)\./.test(action) ? ['from', 'to'] : ['role']
  function shown(name: string, value: unknown) {
    if (typeof value !== 'string') return JSON.stringify(value)
    if (name === 'state') return wordFor(stateNames, value)
    return roleFields.includes(name) ? roleName(value) : value
  }
  const facts = Object.entries({ [t.action]: action, ...rest, [t.requestId]: requestId }).filter(
    ([, value]) => value !== '',
  )
  return (
    <div className="stack tight">
      <div className="row" style={{ columnGap: 20 }}>
        {facts.map(([name, value]) => (
          <span key={name} style={wrapping}>
            <span className="quiet">{wordFor(names, name)}</span> <code>{shown(name, value)}</code>
          </span>
        ))}
      </div>
      {Array.isArray(changes) && changes.length > 0 && (
        <KindFieldNames kind={subject.split('/')[0] ?? ''}>
          <Changes changes={changes as Change[]} />
        </KindFieldNames>
      )}
      {action === 'tenant.delete' && <Link to={`/platform/audit?tenantId=${String(detail.id)}`}>{t.itsLog}</Link>}
    </div>
  )
}
