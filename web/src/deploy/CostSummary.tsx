import type { Cost } from '@/api/schema'
import { useTexts } from '@/i18n'
import { useFieldWords } from '@/ui/fieldWords'
import { Pill } from '@/ui/Pill'
import { texts } from './texts'

/** What a price takes for granted. */
export function Assumptions({ assumptions = [] }: Pick<Cost, 'assumptions'>) {
  const { worded } = useFieldWords()
  return assumptions.map(worded).map(({ message }) => (
    <span key={message} className="quiet">
      {message}
    </span>
  ))
}

export function CostSummary({ cost }: { cost?: Cost }) {
  const t = useTexts(texts)
  const { worded } = useFieldWords()
  if (!cost) return null
  const free = cost.known && !cost.currency
  const oneFigure = cost.minimum === cost.fullScale && cost.minimumChange === cost.fullScaleChange
  const figure = (label: string, amount?: string, change?: string) =>
    amount &&
    !free && (
      <span>
        <span className="quiet">{label}</span>{' '}
        <strong>
          {amount} {cost.currency}
        </strong>{' '}
        {Number(change) > 0 && <Pill tone="warning">+{change}</Pill>}
        {Number(change) < 0 && <Pill tone="success">{change}</Pill>}
      </span>
    )
  return (
    <section className="stack tight">
      <h3>{t.cost}</h3>
      <div className="row" style={{ columnGap: 24 }}>
        {!oneFigure && figure(t.minimum, cost.minimum, cost.minimumChange)}
        {figure(oneFigure ? t.afterwards : t.fullScale, cost.fullScale, cost.fullScaleChange)}
        {figure(t.ceiling, cost.ceiling)}
        {free && t.costsNothing}
        {!cost.known && (cost.reason ? worded(cost.reason).message : t.costUnknown)}
      </div>
      <Assumptions assumptions={cost.assumptions} />
    </section>
  )
}
