import { IdcardOutlined } from '@ant-design/icons'
import { lazy } from 'react'
import type { Feature } from '@/registry/feature'
import { cloudFeature } from '../alibaba/cloudFeature'
import { layout } from './layout'
import { labels, texts } from './texts'

const pages = cloudFeature({
  name: 'ehpc-users',
  label: texts.title,
  description: texts.description,
  Icon: IdcardOutlined,
  order: 25,
  fieldLabels: { ...labels, Users: texts.users },
  layout,
  List: lazy(() => import('./Lists')),
  Overview: lazy(() => import('./Overview')),
})

export default {
  ...pages,
  actions: [
    ...(pages.actions ?? []),
    { order: 10, when: ({ name }) => name === 'ehpc-clusters', Component: lazy(() => import('./UsersButton')) },
  ],
} satisfies Feature
