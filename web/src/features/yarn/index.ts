import { ApartmentOutlined } from '@ant-design/icons'
import { lazy } from 'react'
import type { KindInfo } from '@/api/schema'
import type { Feature } from '@/registry/feature'
import { fieldLabels, valueLabels } from './fieldLabels'
import { texts } from './texts'

const name = 'yarn-clusters'
const when = (kind: KindInfo) => kind.name === name

export default {
  kinds: [
    {
      name,
      label: texts.clusters,
      description: texts.description,
      Icon: ApartmentOutlined,
      order: 0,
      words: {
        labels: texts.labelScope,
        queues: texts.queueScope,
        started: texts.running,
        move: texts.moveJob,
        kill: texts.killJob,
      },
      fieldLabels,
      valueLabels,
      List: lazy(() => import('./ClusterList')),
      Impact: lazy(() => import('./Impact')),
      TargetPicker: () => null, // The connection leads to one cluster.
    },
  ],
  tabs: [
    { path: 'queues', label: texts.queues, order: 10, when, Component: lazy(() => import('./queues/QueuesTab')) },
    { path: 'labels', label: texts.labels, order: 20, when, Component: lazy(() => import('./labels/LabelsTab')) },
    {
      path: 'placement',
      label: texts.placement,
      order: 35,
      group: 'scheduler',
      when,
      Component: lazy(() => import('./placement/PlacementTab')),
    },
    {
      path: 'settings',
      label: texts.settings,
      order: 36,
      group: 'scheduler',
      when,
      Component: lazy(() => import('./settings/SettingsTab')),
    },
    {
      path: 'explain',
      label: texts.explain,
      order: 26,
      group: 'jobs',
      when,
      Component: lazy(() => import('./explain/ExplainTab')),
    },
  ],
} satisfies Feature
