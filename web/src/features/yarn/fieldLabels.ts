import type { Text } from '@/i18n'
import { texts as label } from './labels/texts'
import { fallbacks, policies, subjects, texts as placement } from './placement/texts'
import { schedulers, texts as queue } from './queues/texts'
import { texts as settings } from './settings/texts'
import { texts } from './texts'

/** What the forms call the fields of a cluster's spec. Hadoop's own keys, which are the items of properties, stay as they are. */
export const fieldLabels: Record<string, Text> = {
  scheduler: queue.scheduler,
  labelScheduling: label.scheduling,
  preemption: settings.preemption,
  properties: settings.title,

  labels: texts.labelScope,
  'labels[]': texts.label,
  'labels.name': label.name,
  'labels.exclusive': label.exclusive,
  'labels.nodes': label.nodes,
  'labels.nodePatterns': label.patterns,
  'labels.excludedNodes': label.excluded,

  queues: texts.queueScope,
  'queues[]': texts.queue,
  'queues.path': queue.name,
  'queues.shares': texts.shares,
  'queues.shares[]': texts.partition,
  'shares.capacity': queue.share,
  'shares.maximum': queue.maximum,
  'queues.labels': queue.labels,
  'queues.defaultLabel': queue.defaultLabel,
  'queues.submit': queue.submit,
  'submit.users': queue.users,
  'submit.groups': queue.groups,
  'queues.administer': queue.administer,
  'administer.users': queue.users,
  'administer.groups': queue.groups,
  'queues.state': texts.state,
  'queues.properties': settings.queueSettings,

  placementRules: placement.rules,
  placementRulesAsWritten: texts.rulesAsWritten,
  'placementRules.type': placement.who,
  'placementRules.matches': placement.matches,
  'placementRules.policy': placement.policy,
  'placementRules.parentQueue': placement.parentQueue,
  'placementRules.customPlacement': placement.queue,
  'placementRules.value': placement.queue,
  'placementRules.create': placement.create,
  'placementRules.fallbackResult': placement.fallback,
}

/** What the forms call the choices of those fields. */
export const valueLabels: Record<string, Record<string, Text>> = {
  scheduler: schedulers,
  'queues.state': { RUNNING: texts.running, STOPPED: queue.stopped },
  'placementRules.type': subjects,
  'placementRules.policy': policies,
  'placementRules.fallbackResult': fallbacks,
}
