import { Alert, Button } from 'antd'
import { useState } from 'react'
import { ApiError, isDoneAlready, isError } from '@/api/errors'
import type { Problem } from '@/api/schema'
import { useTexts } from '@/i18n'
import { useFieldWords } from './fieldWords'
import { common, texts } from './texts'

const shownAtFirst = 4

function Detail({ label, value }: { label: string; value?: string }) {
  if (!value) return null
  return (
    <span className="quiet">
      {label} <code style={{ userSelect: 'all' }}>{value}</code>
    </span>
  )
}

function ProblemText({ problem }: { problem: Problem }) {
  const { worded } = useFieldWords()
  const t = useTexts(texts)
  return (
    <div className="row" style={{ rowGap: 0, overflowWrap: 'anywhere' }}>
      {problem.line ? <strong>{t.line(problem.line)}</strong> : null}
      <span>{worded(problem).message}</span>
      <Detail label={t.providerCode} value={problem.providerCode} />
      <Detail label={t.providerRequestId} value={problem.providerRequestId} />
    </div>
  )
}

function ProblemLines({ problems }: { problems: Problem[] }) {
  const t = useTexts(texts)
  const [limit, setLimit] = useState(shownAtFirst)
  return (
    <div className="stack tight">
      {problems.slice(0, limit).map((problem, index) => (
        <ProblemText key={index} problem={problem} />
      ))}
      {problems.length > limit && (
        <Button size="small" style={{ alignSelf: 'start' }} onClick={() => setLimit(Infinity)}>
          {t.more(problems.length - limit)}
        </Button>
      )}
    </div>
  )
}

/** Errors, then warnings. Nothing if there are none. */
export function Problems({ problems = [] }: { problems?: Problem[] }) {
  const groups = { error: problems.filter(isError), warning: problems.filter((problem) => !isError(problem)) }
  return (['error', 'warning'] as const)
    .filter((type) => groups[type].length > 0)
    .map((type) => <Alert key={type} type={type} showIcon title={<ProblemLines problems={groups[type]} />} />)
}

/** A failed call, with what to do next and the ID that finds it in the server's log. Nothing if there is no error. */
export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  if (!error) return null
  const retry = onRetry && (
    <Button size="small" onClick={() => onRetry()}>
      {c.tryAgain}
    </Button>
  )
  if (!(error instanceof ApiError))
    return <Alert type="error" showIcon title={error instanceof Error ? error.message : String(error)} action={retry} />
  const { status, problems, requestId } = error
  const body = (
    <div className="stack tight">
      {problems.length > 0 ? <ProblemLines problems={problems} /> : status ? t.badAnswer(status) : t.noAnswer}
      {error.mayHaveActed && <span>{t.mayHaveActed}</span>}
      {status === 502 && problems.length > 0 && <span>{t.providerHint}</span>}
      <Detail label={t.requestId} value={requestId} />
    </div>
  )
  if (isDoneAlready(error)) return <Alert type="success" showIcon title={error.detail} />
  return <Alert type="error" showIcon title={body} action={retry} />
}
