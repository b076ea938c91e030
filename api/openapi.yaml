components:
  schemas:
    ACL:
      additionalProperties: false
      properties:
        groups:
          items:
            type: string
          type: array
        users:
          items:
            type: string
          type: array
      type: object
    AccessContact:
      additionalProperties: false
      properties:
        contact:
          type: string
        tenant:
          description: The tenant's display name, or empty for the platform.
          type: string
      required:
        - tenant
        - contact
      type: object
    Acknowledgement:
      additionalProperties: false
      properties:
        answer:
          description: One of the step's choices, if it has any.
          maxLength: 256
          type: string
      type: object
    ActionRequest:
      additionalProperties: false
      properties:
        arguments:
          additionalProperties: {}
          description: As in the plan. GET /kinds has their schema.
          type: object
        confirm:
          description: The resource's name, if the plan destroys, replaces or stops something.
          maxLength: 63
          type: string
        digest:
          description: The plan's digest. A stale one is 409, as is none when drift would be overwritten.
          maxLength: 64
          type: string
        overrideFreeze:
          description: Deploy inside a freeze. It takes an admin, and a reason.
          type: boolean
        reason:
          description: Why, for the approver, the notices and the audit log.
          maxLength: 2000
          type: string
      type: object
    Adoptable:
      additionalProperties: false
      properties:
        externalId:
          type: string
        managedAs:
          description: The resource of this tenant that has it already.
          type: string
        name:
          type: string
        state:
          description: The provider's own word.
          type: string
        version:
          description: A cluster's E-HPC version.
          type: string
        workspaceId:
          description: A Tensorboard's workspace.
          type: string
      required:
        - externalId
        - name
        - state
      type: object
    AdoptableList:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Adoptable"
          type: array
      required:
        - items
      type: object
    Affected:
      additionalProperties: false
      properties:
        after:
          description: Likewise, after the change.
          type: string
        asks:
          description: The queue that the job names. Empty for a job that names none.
          type: string
        before:
          description: The queue that gets the job now, or empty if it is refused. %user stands for the user's name.
          type: string
        name:
          type: string
        reason:
          $ref: "#/components/schemas/Text"
          description: Why it is then refused.
        type:
          description: application is the jobs of one name. others is everyone whom no list or rule names.
          enum:
            - user
            - group
            - application
            - others
          type: string
      required:
        - type
        - name
        - asks
        - before
        - after
      type: object
    Agent:
      additionalProperties: false
      properties:
        canRestart:
          description: It can carry out the label switch and the scheduler switch.
          type: boolean
        host:
          type: string
        lastFailure:
          $ref: "#/components/schemas/Text"
          description: Why its last task failed, if it did.
        online:
          description: It reported within the last 90 seconds.
          type: boolean
        problem:
          description: Why it cannot read a file.
          type: string
        reportedAt:
          format: date-time
          type: string
        version:
          type: string
      required:
        - host
        - version
        - reportedAt
        - online
        - canRestart
      type: object
    AgentList:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Agent"
          type: array
      required:
        - items
      type: object
    AgentOrders:
      additionalProperties: false
      properties:
        task:
          $ref: "#/components/schemas/AgentTask"
      type: object
    AgentReport:
      additionalProperties: true
      properties:
        addresses:
          description: The host's IP addresses, to match it to one of the connection's URLs.
          items:
            type: string
          maxItems: 64
          type: array
        canRestart:
          description: It was given a restart command.
          type: boolean
        hashes:
          additionalProperties:
            type: string
          description: The SHA-256 of each file, by name.
          maxProperties: 8
          type: object
        knowsRestart:
          description: It understands a task's restart field.
          type: boolean
        problem:
          description: Why a file could not be read.
          maxLength: 4000
          type: string
        result:
          $ref: "#/components/schemas/AgentResult"
          description: How its last task ended.
        scheduler:
          additionalProperties:
            type: string
          description: Every setting in capacity-scheduler.xml. Nothing of yarn-site.xml is sent.
          type: object
        version:
          maxLength: 100
          type: string
        working:
          description: It has taken a task, and the rest of the report is from before that.
          type: boolean
      required:
        - version
        - canRestart
        - hashes
      type: object
    AgentResult:
      additionalProperties: true
      properties:
        failure:
          $ref: "#/components/schemas/Text"
        hash:
          description: The file's SHA-256 after a task that succeeded.
          maxLength: 64
          type: string
        task:
          maxLength: 300
          type: string
      required:
        - task
      type: object
    AgentTask:
      additionalProperties: false
      properties:
        expect:
          description: The SHA-256 that the file must have.
          type: string
        file:
          type: string
        host:
          description: The agent whose turn it is. The others wait.
          type: string
        id:
          type: string
        restart:
          description: Only a restart loads this change of capacity-scheduler.xml. It is sent only to an agent that reports knowsRestart.
          type: boolean
        restore:
          description: Put back the backup, which must have this SHA-256.
          type: string
        set:
          additionalProperties:
            type: string
          type: object
        standby:
          description: "No refresh is needed: a standby reads its queues when it becomes active."
          type: boolean
        unset:
          items:
            type: string
          type: array
      required:
        - id
        - host
        - file
        - expect
      type: object
    AlibabaOptions:
      additionalProperties: false
      properties:
        denied:
          $ref: "#/components/schemas/Problem"
          description: Alibaba Cloud refused to list them. An ID can still be typed.
        items:
          items:
            $ref: "#/components/schemas/CatalogEntry"
          type: array
      required:
        - items
      type: object
    AlibabaSettings:
      additionalProperties: false
      properties:
        accessKeyId:
          description: A RAM user's AccessKey ID.
          maxLength: 128
          pattern: ^[!-~]+$
          type: string
        accessKeySecret:
          description: Its secret.
          maxLength: 256
          type:
            - string
            - "null"
          writeOnly: true
        endpoint:
          description: Replaces the address of every product that has none in endpoints. Plain HTTP only on loopback.
          maxLength: 256
          type: string
        endpoints:
          additionalProperties: false
          description: Replaces the addresses of single products, as with those that are reached inside a VPC.
          properties:
            aiworkspace:
              description: PAI's workspaces and datasets.
              maxLength: 256
              type: string
            dlc:
              description: PAI-DLC.
              maxLength: 256
              type: string
            ecs:
              description: ECS.
              maxLength: 256
              type: string
            ehpc:
              description: E-HPC, such as https://ehpc-vpc.cn-hangzhou.aliyuncs.com.
              maxLength: 256
              type: string
            nas:
              description: NAS.
              maxLength: 256
              type: string
            sts:
              description: STS.
              maxLength: 256
              type: string
            vpc:
              description: VPC.
              maxLength: 256
              type: string
          type: object
          x-order:
            - ehpc
            - dlc
            - aiworkspace
            - sts
            - ecs
            - vpc
            - nas
        externalId:
          description: The external ID that the role's trust policy asks for.
          maxLength: 1224
          type: string
        region:
          description: Such as cn-hangzhou.
          maxLength: 63
          pattern: ^[a-z][a-z0-9]*(-[a-z0-9]+)+$
          type: string
        roleArn:
          description: A RAM role to assume with that key.
          maxLength: 256
          pattern: ^acs:ram::\d+:role/[\w.-]+$
          type: string
      required:
        - region
        - accessKeyId
      type: object
      x-order:
        - region
        - accessKeyId
        - accessKeySecret
        - roleArn
        - externalId
        - endpoint
        - endpoints
    Amount:
      additionalProperties: false
      properties:
        cores:
          format: double
          type: number
        memoryMB:
          format: double
          type: number
        other:
          additionalProperties:
            format: double
            type: number
          description: By resource type, such as yarn.io/gpu, where the cluster has more types.
          type: object
      required:
        - cores
        - memoryMB
      type: object
    Applied:
      additionalProperties: false
      properties:
        changes:
          description: Of an update. Once the reply's changes come to 8 MiB, the rest are left out.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        connection:
          type: string
        effect:
          description: create, update, unchanged, prune, or deferred for a timetable that waits for its resource's draft to be deployed.
          type: string
        file:
          type: string
        kind:
          type: string
        name:
          type: string
        overwrites:
          description: The changes made since the last apply that this one undoes.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        problems:
          description: What is wrong with a draft.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        revision:
          format: int64
          type: integer
        spec:
          additionalProperties: {}
          description: As saved, without its secrets.
          type: object
      required:
        - kind
        - name
        - effect
        - changes
        - overwrites
        - problems
      type: object
    ApplyRequest:
      additionalProperties: false
      properties:
        manifests:
          items:
            $ref: "#/components/schemas/Manifest"
          maxItems: 5000
          type: array
        note:
          maxLength: 2000
          type: string
        overwrite:
          description: Go ahead although that undoes changes that were made since the last apply.
          type: boolean
        prune:
          description: The repository's files and folders that manifests holds in full; . is all of it. What was last applied from one of them, and is now missing, is forgotten.
          items:
            type: string
          maxItems: 1000
          type: array
        repository:
          description: Where the files are kept, as in github.com/acme/platform.
          maxLength: 500
          type: string
      type: object
    ApplyResult:
      additionalProperties: false
      properties:
        items:
          description: In the order in which they were saved and pruned.
          items:
            $ref: "#/components/schemas/Applied"
          type: array
      required:
        - items
      type: object
    Approval:
      additionalProperties: false
      properties:
        overrideFreeze:
          description: Approve inside a freeze. It takes an admin, and a reason.
          type: boolean
        reason:
          description: For the requester, the notices and the audit log.
          maxLength: 2000
          type: string
      type: object
    ApprovalPolicy:
      additionalProperties: false
      properties:
        aboveHourlyCost:
          description: Those whose hourly price at full scale can be above this, in the account's currency, or unknown.
          pattern: ^[0-9]{1,12}(\.[0-9]{1,6})?$
          type: string
        aboveLossPercent:
          description: A cut by more than this part is destructive. By default, 25.
          format: int64
          maximum: 99
          minimum: 0
          type: integer
        all:
          description: Every deployment.
          type: boolean
        approvers:
          description: The identity provider's groups whose operators may approve. By default, any operator may.
          items:
            type: string
          maxItems: 50
          type: array
        destructive:
          description: Those that destroy, replace or stop something, take access away, or cut a queue's guarantee or limit by much.
          type: boolean
      type: object
    AuditEntry:
      additionalProperties: false
      properties:
        action:
          description: Such as resource.save or deployment.request.
          type: string
        actor:
          type: string
        address:
          type: string
        at:
          format: date-time
          type: string
        detail:
          additionalProperties: {}
          type: object
        id:
          format: int64
          type: integer
        personEmail:
          description: Their present e-mail address. Only an admin is given it.
          type: string
        personId:
          type: string
        personName:
          description: The present name of the person who acted, or whose token did.
          type: string
        reason:
          $ref: "#/components/schemas/Text"
          description: Why it was refused, without the values that the caller was told.
        refused:
          type: boolean
        requestId:
          type: string
        subject:
          description: Such as yarn-clusters/analytics.
          type: string
        subjectName:
          description: The present name of the person whom the subject names by ID.
          type: string
        tokenId:
          type: string
      required:
        - id
        - at
        - actor
        - address
        - requestId
        - action
        - subject
        - refused
        - detail
      type: object
    AutoscaleConfigSpec:
      additionalProperties: false
      properties:
        ClusterId:
          description: A cluster's ID, or ehpc-clusters/NAME for a cluster resource.
          type: string
          x-create-only: true
        EnableAutoGrow:
          default: false
          description: Adds nodes when jobs wait.
          type: boolean
        EnableAutoShrink:
          default: false
          description: Releases idle nodes.
          type: boolean
        ExcludeNodes:
          description: Instance IDs of nodes that are never released, separated by commas.
          type: string
        ExtraNodesGrowRatio:
          default: 0
          description: Percentage of spare nodes to add on top.
          maximum: 100
          minimum: 0
          type: integer
        GrowIntervalInMinutes:
          default: 2
          description: Time between rounds of growth.
          maximum: 10
          minimum: 2
          type: integer
        GrowRatio:
          default: 100
          description: Percentage of the missing nodes that one round adds.
          maximum: 100
          minimum: 1
          type: integer
        GrowTimeoutInMinutes:
          default: 20
          description: A node that is not running by then is released.
          maximum: 60
          minimum: 10
          type: integer
        ImageId:
          description: The image for queues that name none.
          type: string
        MaxNodesInCluster:
          default: 100
          description: Most compute nodes.
          maximum: 500
          minimum: 0
          type: integer
        Queues:
          description: Settings by queue. They win over the cluster's.
          items:
            additionalProperties: false
            properties:
              DataDisks:
                description: Further disks.
                items:
                  additionalProperties: false
                  properties:
                    DataDiskCategory:
                      default: cloud_efficiency
                      description: The type of disk.
                      enum:
                        - cloud_efficiency
                        - cloud_ssd
                        - cloud_essd
                        - cloud
                      type: string
                    DataDiskDeleteWithInstance:
                      default: true
                      description: Releases the disk with its node.
                      type: boolean
                    DataDiskEncrypted:
                      default: false
                      description: Encrypts the disk.
                      type: boolean
                    DataDiskKMSKeyId:
                      description: The KMS key to encrypt it with.
                      type: string
                    DataDiskPerformanceLevel:
                      default: PL1
                      description: An ESSD's performance level.
                      enum:
                        - PL0
                        - PL1
                        - PL2
                        - PL3
                      type: string
                    DataDiskSize:
                      default: 40
                      description: In GB.
                      maximum: 500
                      minimum: 40
                      type: integer
                  type: object
                  x-order:
                    - DataDiskCategory
                    - DataDiskSize
                    - DataDiskPerformanceLevel
                    - DataDiskDeleteWithInstance
                    - DataDiskEncrypted
                    - DataDiskKMSKeyId
                maxItems: 16
                type: array
              EnableAutoGrow:
                default: false
                description: Adds nodes when jobs wait.
                type: boolean
              EnableAutoShrink:
                default: false
                description: Releases idle nodes.
                type: boolean
              HostNamePrefix:
                description: The start of the nodes' host names.
                type: string
              HostNameSuffix:
                description: The end of the nodes' host names.
                type: string
              InstanceType:
                description: The ECS instance type, when there is no InstanceTypes.
                type: string
              InstanceTypes:
                description: Choices of hardware, in order of preference.
                items:
                  additionalProperties: false
                  properties:
                    InstanceType:
                      description: The ECS instance type.
                      type: string
                    SpotPriceLimit:
                      description: Highest hourly price, for SpotWithPriceLimit.
                      minimum: 0
                      type: number
                      x-decimals: 3
                    SpotStrategy:
                      default: NoSpot
                      description: Whether and how to bid for spot instances.
                      enum:
                        - NoSpot
                        - SpotWithPriceLimit
                        - SpotAsPriceGo
                      type: string
                    VSwitchId:
                      description: A vSwitch in that zone.
                      type: string
                    ZoneId:
                      description: The zone to create it in.
                      type: string
                  required:
                    - InstanceType
                    - ZoneId
                    - VSwitchId
                  type: object
                  x-order:
                    - InstanceType
                    - ZoneId
                    - VSwitchId
                    - SpotStrategy
                    - SpotPriceLimit
                maxItems: 500
                type: array
              MaxNodesInQueue:
                default: 100
                description: Most nodes.
                maximum: 500
                minimum: 0
                type: integer
              MaxNodesPerCycle:
                default: 0
                description: Most nodes added in one round; 0 sets no limit. A v2 cluster may take it as the fewest.
                maximum: 99
                minimum: 0
                type: integer
              MinNodesInQueue:
                default: 0
                description: Fewest nodes.
                maximum: 50
                minimum: 0
                type: integer
              MinNodesPerCycle:
                default: 1
                description: Fewest nodes added in one round, unless fewer are needed.
                maximum: 99
                minimum: 1
                type: integer
              QueueImageId:
                description: The image for this queue.
                type: string
              QueueName:
                description: A queue that the cluster has.
                type: string
              SpotPriceLimit:
                description: Highest hourly price, for SpotWithPriceLimit.
                minimum: 0
                type: number
                x-decimals: 3
              SpotStrategy:
                default: NoSpot
                description: Whether and how to bid for spot instances.
                enum:
                  - NoSpot
                  - SpotWithPriceLimit
                  - SpotAsPriceGo
                type: string
              SystemDiskCategory:
                default: cloud_efficiency
                description: The type of system disk.
                enum:
                  - cloud_efficiency
                  - cloud_ssd
                  - cloud_essd
                  - cloud
                type: string
              SystemDiskLevel:
                default: PL1
                description: An ESSD's performance level.
                enum:
                  - PL0
                  - PL1
                  - PL2
                  - PL3
                type: string
              SystemDiskSize:
                default: 40
                description: In GB.
                maximum: 500
                minimum: 40
                type: integer
            type: object
            x-order:
              - QueueName
              - EnableAutoGrow
              - EnableAutoShrink
              - MinNodesInQueue
              - MaxNodesInQueue
              - MinNodesPerCycle
              - MaxNodesPerCycle
              - InstanceType
              - InstanceTypes
              - QueueImageId
              - SpotStrategy
              - SpotPriceLimit
              - HostNamePrefix
              - HostNameSuffix
              - SystemDiskCategory
              - SystemDiskSize
              - SystemDiskLevel
              - DataDisks
          maxItems: 8
          type: array
          x-key: QueueName
        ShrinkIdleTimes:
          default: 3
          description: Checks in a row that a node may be idle for.
          maximum: 5
          minimum: 2
          type: integer
        ShrinkIntervalInMinutes:
          default: 2
          description: Time between checks for idle nodes.
          maximum: 10
          minimum: 2
          type: integer
        SpotPriceLimit:
          description: Highest hourly price, for SpotWithPriceLimit.
          minimum: 0
          type: number
          x-decimals: 3
        SpotStrategy:
          default: NoSpot
          description: Whether and how to bid for spot instances.
          enum:
            - NoSpot
            - SpotWithPriceLimit
            - SpotAsPriceGo
          type: string
      required:
        - ClusterId
      type: object
      x-order:
        - ClusterId
        - EnableAutoGrow
        - EnableAutoShrink
        - MaxNodesInCluster
        - GrowIntervalInMinutes
        - GrowRatio
        - ExtraNodesGrowRatio
        - GrowTimeoutInMinutes
        - ShrinkIntervalInMinutes
        - ShrinkIdleTimes
        - ExcludeNodes
        - ImageId
        - SpotStrategy
        - SpotPriceLimit
        - Queues
    BmrCluster:
      additionalProperties: false
      properties:
        ha:
          type: boolean
        id:
          type: string
        imageType:
          type: string
        imageVersion:
          type: string
        kerberos:
          description: It is in BMR's security mode, so its connection needs a keytab.
          type: boolean
        name:
          type: string
        state:
          description: BMR's own word.
          type: string
      required:
        - id
        - name
        - state
        - imageType
        - imageVersion
        - ha
        - kerberos
      type: object
    BmrClusterDetail:
      additionalProperties: false
      properties:
        ha:
          type: boolean
        id:
          type: string
        imageType:
          type: string
        imageVersion:
          type: string
        instanceGroups:
          items:
            $ref: "#/components/schemas/BmrInstanceGroup"
          type: array
        kerberos:
          description: It is in BMR's security mode, so its connection needs a keytab.
          type: boolean
        name:
          type: string
        prerequisites:
          description: For label scheduling. The scheduler is checked once the ResourceManager is connected.
          items:
            $ref: "#/components/schemas/Prerequisite"
          type: array
        proposedUrls:
          description: "For resourceManager.urls: each master, on Hadoop's usual port."
          items:
            type: string
          type: array
        state:
          description: BMR's own word.
          type: string
      required:
        - prerequisites
        - proposedUrls
        - instanceGroups
        - id
        - name
        - state
        - imageType
        - imageVersion
        - ha
        - kerberos
      type: object
    BmrClusterList:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/BmrCluster"
          type: array
      required:
        - items
      type: object
    BmrInstance:
      additionalProperties: false
      properties:
        group:
          description: The vendor's instance group.
          type: string
        host:
          description: Its likeliest name in YARN.
          type: string
        id:
          type: string
        ip:
          type: string
        labelable:
          type: boolean
        role:
          description: Master, Core or Task.
          type: string
        state:
          description: BMR's own word.
          type: string
      required:
        - id
        - host
        - ip
        - state
        - labelable
      type: object
    BmrInstanceGroup:
      additionalProperties: false
      properties:
        cores:
          description: Of each machine.
          format: int64
          type: integer
        id:
          type: string
        instanceType:
          type: string
        instances:
          format: int64
          type: integer
        name:
          type: string
        role:
          description: Master, Core or Task.
          type: string
      required:
        - id
        - name
        - role
        - instanceType
        - cores
        - instances
      type: object
    BmrInstanceList:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/BmrInstance"
          type: array
      required:
        - items
      type: object
    BmrSettings:
      additionalProperties: false
      properties:
        accessKeyId:
          maxLength: 128
          pattern: ^[\w-]*$
          type: string
        clusterId:
          maxLength: 128
          pattern: ^[\w-]*$
          type: string
        endpoint:
          description: In place of https://bmr.REGION.baidubce.com.
          maxLength: 2048
          type: string
        region:
          description: Such as bj, gz, su or bd.
          maxLength: 32
          pattern: ^[a-z][a-z0-9-]*$
          type: string
        resourceManager:
          additionalProperties: false
          description: Labels and queues go straight to the cluster's ResourceManagers.
          properties:
            caCertificate:
              description: PEM certificates to trust in place of the system's.
              maxLength: 65536
              type: string
            kerberos:
              additionalProperties: false
              description: Sign in with SPNEGO.
              properties:
                kdcs:
                  description: The realm's key distribution centers, each as host or host:port.
                  items:
                    maxLength: 300
                    minLength: 1
                    type: string
                  maxItems: 8
                  minItems: 1
                  type: array
                keytab:
                  description: The principal's keytab file, in base64.
                  maxLength: 131072
                  type:
                    - string
                    - "null"
                  writeOnly: true
                principal:
                  description: With its realm, as in yarn@EXAMPLE.COM.
                  maxLength: 512
                  pattern: ^[^@\s]+@[^@\s]+$
                  type: string
              required:
                - principal
                - kdcs
              type: object
              x-order:
                - principal
                - keytab
                - kdcs
            knox:
              additionalProperties: false
              description: Go through an Apache Knox gateway. Each URL then ends in /gateway/TOPOLOGY/resourcemanager.
              properties:
                password:
                  maxLength: 1024
                  type:
                    - string
                    - "null"
                  writeOnly: true
                username:
                  maxLength: 256
                  pattern: ^[^:]*$
                  type: string
              required:
                - username
              type: object
              x-order:
                - username
                - password
            urls:
              description: The web address of each ResourceManager, as in http://rm:8088. The active one is found among them.
              items:
                maxLength: 2048
                type: string
              maxItems: 8
              minItems: 1
              type: array
            user:
              description: The user to act as under simple authentication. It must be in yarn.admin.acl.
              maxLength: 256
              type: string
          required:
            - urls
          type: object
          x-order:
            - urls
            - user
            - kerberos
            - knox
            - caCertificate
        secretAccessKey:
          maxLength: 256
          type:
            - string
            - "null"
          writeOnly: true
      required:
        - region
        - accessKeyId
      type: object
      x-order:
        - region
        - accessKeyId
        - secretAccessKey
        - endpoint
        - clusterId
        - resourceManager
    Calendar:
      additionalProperties: false
      properties:
        items:
          description: In the order of their beginnings.
          items:
            $ref: "#/components/schemas/CalendarEntry"
          type: array
        truncated:
          description: "Some are left out: a timetable had over 200, or all had over 1,000."
          type: boolean
      required:
        - items
      type: object
    CalendarEntry:
      additionalProperties: false
      properties:
        from:
          format: date-time
          type: string
        givesWayTo:
          description: The timetable whose window holds in place of this one, since both set the same value.
          type: string
        timetable:
          type: string
        until:
          description: Absent for a run, which sets values for good.
          format: date-time
          type: string
      required:
        - timetable
        - from
      type: object
    Cancellation:
      additionalProperties: false
      properties:
        reason:
          description: For the requester, the notices and the audit log.
          maxLength: 2000
          type: string
      type: object
    Catalog:
      additionalProperties: false
      properties:
        channelTypes:
          items:
            $ref: "#/components/schemas/ChannelType"
          type: array
        connectionTypes:
          items:
            $ref: "#/components/schemas/ConnectionTypeInfo"
          type: array
        defaultTokenDays:
          description: How long a token lasts if no expiry is given.
          format: int64
          type: integer
        kinds:
          items:
            $ref: "#/components/schemas/KindInfo"
          type: array
        namePattern:
          description: The regular expression for the name of a tenant, connection, resource, channel or timetable.
          type: string
        nameRule:
          $ref: "#/components/schemas/Text"
          description: The same rule in words.
      required:
        - kinds
        - connectionTypes
        - namePattern
        - nameRule
        - channelTypes
        - defaultTokenDays
      type: object
    CatalogEntry:
      additionalProperties: false
      properties:
        details:
          additionalProperties:
            type: string
          description: "By catalog: zoneId, cidrBlock, cores, memoryGiB, gpus, os, protocol, type, uri."
          type: object
        id:
          type: string
        name:
          type: string
      required:
        - id
      type: object
    Change:
      additionalProperties: false
      properties:
        effect:
          description: create, update, replace or delete.
          type: string
        from: {}
        path:
          type: string
        to: {}
      required:
        - path
        - from
        - to
        - effect
      type: object
    ChangeSet:
      additionalProperties: false
      properties:
        createdAt:
          format: date-time
          type: string
        deployments:
          description: In the order of their stages, and without their plans.
          items:
            $ref: "#/components/schemas/Deployment"
          type: array
        finishedAt:
          format: date-time
          type: string
        id:
          type: string
        pause:
          type: string
        pausedUntil:
          description: When the next stage starts, while the set is between two.
          format: date-time
          type: string
        problems:
          description: That deployment's.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        reason:
          type: string
        requestedBy:
          type: string
        requesterId:
          description: The person who may not approve it.
          type: string
        state:
          description: pendingApproval, queued, running, waitingForOperator, succeeded, failed or canceled.
          type: string
        stoppedAt:
          description: The deployment because of which the rest do not start.
          type: string
      required:
        - id
        - state
        - deployments
        - problems
        - requestedBy
        - createdAt
      type: object
    ChangeSetMember:
      additionalProperties: false
      properties:
        confirm:
          description: The resource's name, if its plan destroys, replaces or stops something.
          maxLength: 63
          type: string
        digest:
          description: The plan's digest, as for one deploy.
          maxLength: 64
          type: string
        drain:
          $ref: "#/components/schemas/Drain"
          description: For YARN, what becomes of the jobs in the queues that the deploy stops. The digest covers it.
        resource:
          description: KIND/NAME.
          maxLength: 127
          type: string
        restore:
          description: Instead of the draft, put the drift at these paths back.
          items:
            type: string
          maxItems: 50000
          type: array
        scope:
          description: all by default; for YARN also labels or queues.
          maxLength: 63
          type: string
        subtree:
          description: Only this queue and those beneath it. For a delegate, only those beneath it.
          maxLength: 2048
          type: string
      required:
        - resource
      type: object
    ChangeSetRequest:
      additionalProperties: false
      properties:
        overrideFreeze:
          description: Deploy inside the freezes that are in force now. It takes an admin, and a reason.
          type: boolean
        pause:
          description: How long to wait between stages, as in 30m. At most 168h.
          maxLength: 32
          type: string
        reason:
          description: Why, for the approver, the notices and the audit log.
          maxLength: 2000
          type: string
        stages:
          description: A stage starts when the one before has been read back.
          items:
            items:
              $ref: "#/components/schemas/ChangeSetMember"
            type: array
          maxItems: 1000
          type: array
      required:
        - stages
      type: object
    ChangeSetRollback:
      additionalProperties: false
      properties:
        created:
          description: The resources that the set made. A rollback destroys nothing, so they stay.
          items:
            type: string
          type: array
        stages:
          description: Plan these, and request them as a new change set.
          items:
            items:
              $ref: "#/components/schemas/ChangeSetMember"
            type: array
          type: array
      required:
        - stages
        - created
      type: object
    Channel:
      additionalProperties: false
      properties:
        etag:
          description: For If-Match.
          type: string
        events:
          description: Empty is all.
          items:
            type: string
          type: array
        from:
          type: string
        language:
          type: string
        lastDelivery:
          $ref: "#/components/schemas/Delivery"
        name:
          type: string
        secrets:
          description: The secret fields that are set.
          items:
            type: string
          type: array
        suspended:
          description: It came from a backup, and its notices wait until it is saved again, or kept on resuming.
          type: boolean
        to:
          items:
            type: string
          type: array
        type:
          type: string
        username:
          type: string
      required:
        - name
        - type
        - events
        - language
        - secrets
        - etag
      type: object
    ChannelInput:
      additionalProperties: false
      properties:
        events:
          description: By default, all.
          items:
            enum:
              - deploymentSucceeded
              - deploymentFailed
              - deploymentCanceled
              - approvalWanted
              - approvalGiven
              - approvalRejected
              - approvalLapsed
              - operatorNeeded
              - drift
              - endingSoon
              - timetableSkipped
              - queueStarved
              - queueIdle
            type: string
          type: array
        from:
          description: For email, the sender.
          maxLength: 320
          type: string
        language:
          description: By default, en.
          enum:
            - en
            - zh
          type: string
        secret:
          description: Signs webhooks, DingTalk and Feishu, or is the mail server's password. Left out, it is kept; null or empty clears it.
          maxLength: 256
          type:
            - string
            - "null"
          writeOnly: true
        to:
          description: For email, the recipients.
          items:
            type: string
          maxItems: 50
          type: array
        type:
          enum:
            - webhook
            - dingtalk
            - feishu
            - wecom
            - slack
            - email
          type: string
        url:
          description: For email, smtp://HOST:PORT or smtps://HOST:PORT. Left out, the stored one is kept.
          maxLength: 2048
          type: string
          writeOnly: true
        username:
          description: For email, if the server needs a sign-in.
          maxLength: 320
          type: string
      required:
        - type
      type: object
    ChannelType:
      additionalProperties: false
      properties:
        name:
          type: string
        needsSecret:
          description: It cannot be saved without one.
          type: boolean
        signs:
          description: Its messages are signed if it has a secret.
          type: boolean
      required:
        - name
        - signs
        - needsSecret
      type: object
    CloseRootInput:
      additionalProperties: false
      properties:
        administer:
          $ref: "#/components/schemas/ACL"
          description: Nobody by default. They may also submit to every queue.
      type: object
    ClusterCopyNeeds:
      additionalProperties: false
      properties:
        autoscaleConfig:
          additionalProperties: {}
          description: The spec, without its ClusterId, of a config that makes a copy scale as the cluster does.
          type: object
        login:
          description: The cluster has a key pair or a root password, so a copy should be given one.
          type: boolean
      required:
        - login
      type: object
    ClusterFailure:
      additionalProperties: false
      properties:
        action:
          type: string
        causes:
          description: The messages of the steps that failed, each after the name of its stage.
          items:
            type: string
          type: array
        message:
          type: string
        requestId:
          description: What Alibaba's support asks for.
          type: string
        time:
          description: As Alibaba Cloud writes it, which may be without a time zone.
          type: string
      required:
        - action
        - time
        - message
        - causes
        - requestId
      type: object
    ClusterFailureList:
      additionalProperties: false
      properties:
        items:
          description: The latest five of the last 30 days, newest first.
          items:
            $ref: "#/components/schemas/ClusterFailure"
          type: array
      required:
        - items
      type: object
    ClusterInventory:
      additionalProperties: false
      properties:
        nodes:
          items:
            $ref: "#/components/schemas/ClusterNode"
          type: array
        queues:
          items:
            $ref: "#/components/schemas/ClusterQueue"
          type: array
        state:
          description: The provider's own word.
          type: string
      required:
        - state
        - queues
        - nodes
      type: object
    ClusterJob:
      additionalProperties: false
      properties:
        allocated:
          $ref: "#/components/schemas/Resources"
        cause:
          $ref: "#/components/schemas/Hold"
          description: The first limit that holds it. Absent if none does, and under the Fair Scheduler.
        containers:
          format: int64
          type: integer
        diagnostics:
          description: YARN's own words, shortened.
          type: string
        finishedAt:
          format: date-time
          type: string
        id:
          type: string
        name:
          type: string
        partition:
          description: Where it asks for its next container, or else where its master runs.
          type: string
        pending:
          $ref: "#/components/schemas/Resources"
          description: Asked for and not yet granted.
        priority:
          format: int64
          type: integer
        queue:
          description: The full path. An ended job keeps the short name of a queue that is gone.
          type: string
        state:
          description: YARN's word, such as ACCEPTED or RUNNING.
          type: string
        submittedAt:
          format: date-time
          type: string
        type:
          description: As its submitter says, such as SPARK.
          type: string
        user:
          type: string
        waiting:
          description: It has not started, or has asked for more than it has.
          type: boolean
      required:
        - partition
        - priority
        - containers
        - pending
        - waiting
        - id
        - name
        - type
        - user
        - queue
        - state
        - submittedAt
        - allocated
      type: object
    ClusterNode:
      additionalProperties: false
      properties:
        hostname:
          type: string
        id:
          type: string
        instanceType:
          type: string
        ipAddress:
          type: string
        keepAlive:
          description: Autoscaling never releases it.
          type: boolean
        queue:
          type: string
        reason:
          description: Why the scheduler has it in that state.
          type: string
        schedulerState:
          description: The scheduler's own word, such as idle or drain.
          type: string
        state:
          description: The provider's own word.
          type: string
        zoneId:
          type: string
      required:
        - id
        - hostname
        - queue
        - state
        - instanceType
        - ipAddress
        - zoneId
        - keepAlive
      type: object
    ClusterQueue:
      additionalProperties: false
      properties:
        abnormal:
          format: int64
          type: integer
        creating:
          format: int64
          type: integer
        maxCount:
          format: int64
          type: integer
        minCount:
          format: int64
          type: integer
        name:
          type: string
        running:
          format: int64
          type: integer
        scaleIn:
          type: boolean
        scaleOut:
          type: boolean
      required:
        - name
        - minCount
        - maxCount
        - scaleOut
        - scaleIn
        - running
        - creating
        - abnormal
      type: object
    CommandLineApproval:
      additionalProperties: false
      properties:
        challenge:
          description: The SHA-256 of the command line's verifier.
          pattern: ^[0-9a-f]{64}$
          type: string
        name:
          description: The token's name, such as the host that it is for.
          maxLength: 100
          minLength: 1
          type: string
      required:
        - challenge
        - name
      type: object
    CommandLineToken:
      additionalProperties: false
      properties:
        approved:
          description: "Until it is true, there is nothing else: ask again."
          type: boolean
        expiresAt:
          format: date-time
          type: string
        id:
          type: string
        role:
          type: string
        tenant:
          type: string
        token:
          type: string
      required:
        - approved
      type: object
    Comparison:
      additionalProperties: false
      properties:
        changes:
          items:
            $ref: "#/components/schemas/Change"
          type: array
        from:
          $ref: "#/components/schemas/Revision"
        to:
          $ref: "#/components/schemas/Revision"
      required:
        - from
        - to
        - changes
      type: object
    Connection:
      properties:
        alibaba:
          $ref: "#/components/schemas/AlibabaSettings"
        bmr:
          $ref: "#/components/schemas/BmrSettings"
        etag:
          description: For If-Match.
          type: string
        id:
          type: string
        name:
          type: string
        secrets:
          description: The secret fields that are set.
          items:
            type: string
          type: array
        simulated:
          description: It leads to a sandbox provider.
          type: boolean
        type:
          description: The settings go under this name.
          type: string
        updatedAt:
          format: date-time
          type: string
        yarn:
          $ref: "#/components/schemas/YarnSettings"
      required:
        - id
        - name
        - type
        - secrets
        - simulated
        - updatedAt
        - etag
      type: object
    ConnectionInput:
      additionalProperties: false
      properties:
        alibaba:
          $ref: "#/components/schemas/AlibabaSettings"
        bmr:
          $ref: "#/components/schemas/BmrSettings"
        type:
          description: The settings go under this name.
          type: string
        yarn:
          $ref: "#/components/schemas/YarnSettings"
      required:
        - type
      type: object
    ConnectionTypeInfo:
      additionalProperties: false
      properties:
        name:
          type: string
        schema:
          additionalProperties: {}
          description: JSON Schema of the settings.
          type: object
      required:
        - name
        - schema
      type: object
    Consent:
      additionalProperties: false
      properties:
        confirm:
          description: The resource's name, if the plan destroys, replaces or stops something.
          maxLength: 63
          type: string
        digest:
          description: The plan's digest. A stale one is 409, as is none when drift would be overwritten.
          maxLength: 64
          type: string
        overrideFreeze:
          description: Deploy inside a freeze. It takes an admin, and a reason.
          type: boolean
        reason:
          description: Why, for the approver, the notices and the audit log.
          maxLength: 2000
          type: string
      type: object
    ConvertInput:
      additionalProperties: false
      properties:
        parent:
          description: Converts all the queues under this one, whose own share stays. By default, root.
          maxLength: 2048
          type: string
        to:
          enum:
            - percent
            - weight
            - absolute
          type: string
      required:
        - to
      type: object
    CopyInput:
      additionalProperties: false
      properties:
        delegations:
          description: Delegate the copy as the original is delegated. Only an admin may.
          type: boolean
        name:
          description: The last part of the new path. The parent stays the same.
          maxLength: 255
          minLength: 1
          type: string
      required:
        - name
      type: object
    Cost:
      additionalProperties: false
      properties:
        assumptions:
          description: What the figures take for granted.
          items:
            $ref: "#/components/schemas/Text"
          type: array
        ceiling:
          description: Full scale if spot nodes rise to the pay-as-you-go price. Absent without spot nodes.
          type: string
        currency:
          type: string
        fullScale:
          description: Per hour, with the most nodes.
          type: string
        fullScaleChange:
          description: Full scale, less today's.
          type: string
        known:
          type: boolean
        minimum:
          description: Per hour, with the fewest nodes.
          type: string
        minimumChange:
          description: Minimum, less today's.
          type: string
        reason:
          $ref: "#/components/schemas/Text"
          description: Why the price is unknown.
      required:
        - known
      type: object
    DecidingRule:
      additionalProperties: false
      properties:
        create:
          description: Whether the queue may be made if it is not there. True by default.
          type:
            - boolean
            - "null"
        customPlacement:
          description: "For custom: a queue, in which a part may be %user, %primary_group, %secondary_group, %application, %specified or %default."
          type: string
        fallbackResult:
          description: What happens if there is no such queue. By default skip, to the next rule.
          enum:
            - skip
            - placeDefault
            - reject
          type: string
        matches:
          description: The name to look for. For users, * is everyone.
          type: string
        number:
          description: Its place in the list, from 1.
          format: int64
          type: integer
        parentQueue:
          description: "For a policy that names the queue after the user, a group or the job: the queue above it."
          type: string
        path:
          description: Where in the spec it is.
          type: string
        policy:
          description: How the queue is chosen. custom takes it from customPlacement.
          enum:
            - custom
            - user
            - primaryGroup
            - secondaryGroup
            - primaryGroupUser
            - secondaryGroupUser
            - applicationName
            - specified
            - defaultQueue
            - setDefaultQueue
            - reject
          type: string
        type:
          description: "What the rule looks at: the job's user, any of that user's groups, or the job's name."
          enum:
            - user
            - group
            - application
          type: string
        value:
          description: "For setDefaultQueue: the default queue from this rule on."
          type: string
      required:
        - number
        - path
        - type
        - matches
        - policy
      type: object
    DelegatedSubtree:
      additionalProperties: false
      properties:
        kind:
          type: string
        name:
          type: string
        resourceId:
          type: string
        subtree:
          type: string
      required:
        - resourceId
        - kind
        - name
        - subtree
      type: object
    Delegation:
      additionalProperties: false
      properties:
        formerSubtree:
          description: The name under which a renamed subtree runs until that is deployed. The delegation covers both.
          type: string
        group:
          type: string
        id:
          type: string
        kind:
          type: string
        name:
          type: string
        resourceId:
          type: string
        subtree:
          type: string
        suspended:
          description: It came from a backup, and does not count until it is kept on resuming.
          type: boolean
      required:
        - id
        - group
        - resourceId
        - kind
        - name
        - subtree
      type: object
    DelegationInput:
      additionalProperties: false
      properties:
        group:
          maxLength: 255
          minLength: 1
          type: string
        resource:
          description: Such as yarn-clusters/analytics.
          maxLength: 200
          minLength: 1
          type: string
        subtree:
          description: Such as root.ml.
          maxLength: 500
          minLength: 1
          type: string
      required:
        - group
        - resource
        - subtree
      type: object
    Delivery:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        error:
          $ref: "#/components/schemas/Problem"
      required:
        - at
      type: object
    DeployRequest:
      additionalProperties: false
      properties:
        confirm:
          description: The resource's name, if the plan destroys, replaces or stops something.
          maxLength: 63
          type: string
        digest:
          description: The plan's digest. A stale one is 409, as is none when drift would be overwritten.
          maxLength: 64
          type: string
        drain:
          $ref: "#/components/schemas/Drain"
          description: For YARN, what becomes of the jobs in the queues that the deploy stops. The digest covers it.
        overrideFreeze:
          description: Deploy inside a freeze. It takes an admin, and a reason.
          type: boolean
        reason:
          description: Why, for the approver, the notices and the audit log.
          maxLength: 2000
          type: string
        restore:
          description: Instead of the draft, put the drift at these paths back.
          items:
            type: string
          maxItems: 50000
          type: array
        scope:
          description: all by default; for YARN also labels or queues.
          maxLength: 63
          type: string
        subtree:
          description: Only this queue and those beneath it. For a delegate, only those beneath it.
          maxLength: 2048
          type: string
      type: object
    Deployment:
      additionalProperties: false
      properties:
        action:
          type: string
        added:
          description: What an extension adds to the value that it patches.
          format: int64
          type: integer
        approvalReason:
          type: string
        approvedBy:
          type: string
        arguments:
          additionalProperties: {}
          description: The action's.
          type: object
        cancelReason:
          description: Why it was rejected or cancelled.
          type: string
        canceledBy:
          description: Set as soon as cancelling is asked for.
          type: string
        changeSet:
          description: The change set that it belongs to.
          type: string
        changes:
          description: Absent from lists.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        cost:
          $ref: "#/components/schemas/Cost"
        createdAt:
          format: date-time
          type: string
        delegated:
          description: A delegate asked for the subtree, so its top's own settings are left as they are.
          type: boolean
        destroy:
          type: boolean
        digest:
          type: string
        drain:
          $ref: "#/components/schemas/DrainChoice"
          description: What becomes of the jobs in the queues that it stops.
        finishedAt:
          format: date-time
          type: string
        id:
          type: string
        impact:
          description: As in the plan. Absent from lists.
        kind:
          type: string
        lapsed:
          description: It is canceled because it went out of date before it was approved. problems says how.
          type: boolean
        name:
          type: string
        overrodeFreezes:
          description: The freezes that an admin let it through.
          items:
            $ref: "#/components/schemas/FreezeInForce"
          type: array
        patch:
          description: The only values that are deployed, as by a timetable.
          items:
            $ref: "#/components/schemas/Edit"
          type: array
        problems:
          description: Why it did not succeed.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        reason:
          description: The requester's.
          type: string
        rejected:
          description: It is canceled because a second person turned the request down.
          type: boolean
        requestedBy:
          type: string
        requesterId:
          description: The person who may not approve it.
          type: string
        resourceGone:
          description: Its resource was forgotten or destroyed. One that has the name now is another.
          type: boolean
        resourceId:
          type: string
        restore:
          description: The drifted paths that are put back.
          items:
            type: string
          type: array
        revision:
          format: int64
          type: integer
        scope:
          type: string
        stage:
          description: Its stage there, counted from 1.
          format: int64
          type: integer
        startedAt:
          format: date-time
          type: string
        state:
          description: pendingApproval, held (until its turn in a change set), queued, running, waitingForOperator, succeeded, failed or canceled.
          type: string
        steps:
          items:
            $ref: "#/components/schemas/DeploymentStep"
          type: array
        subtree:
          type: string
        warnings:
          description: The plan's warnings. Absent from lists.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        window:
          $ref: "#/components/schemas/WindowChange"
          description: The window that a timetable opens, and those that it closes.
      required:
        - id
        - resourceId
        - kind
        - name
        - revision
        - state
        - digest
        - steps
        - problems
        - requestedBy
        - createdAt
      type: object
    DeploymentMark:
      additionalProperties: false
      properties:
        finishedAt:
          format: date-time
          type: string
        id:
          format: uuid
          type: string
        requestedBy:
          type: string
        revision:
          format: int64
          type: integer
        state:
          type: string
      required:
        - id
        - finishedAt
        - state
        - revision
        - requestedBy
      type: object
    DeploymentRef:
      additionalProperties: false
      properties:
        id:
          type: string
        state:
          type: string
      required:
        - id
        - state
      type: object
    DeploymentStep:
      additionalProperties: false
      properties:
        action:
          description: Stable name of what the step does.
          type: string
        destructive:
          description: It destroys, replaces or stops something.
          type: boolean
        error:
          $ref: "#/components/schemas/Problem"
          description: On a waiting step, why it is being tried again.
        finishedAt:
          format: date-time
          type: string
        id:
          type: string
        instructions:
          $ref: "#/components/schemas/Instructions"
        irreversible:
          description: A rollback cannot undo it.
          type: boolean
        progress:
          $ref: "#/components/schemas/Text"
        startedAt:
          format: date-time
          type: string
        state:
          description: pending, running, waiting, waitingForOperator, succeeded, failed, canceled or skipped.
          type: string
        summary:
          $ref: "#/components/schemas/Text"
        undoing:
          description: It undoes an earlier step, after a failure or cancel.
          type: boolean
        unverified:
          description: It ended on a person's word, not by reading back.
          type: boolean
      required:
        - id
        - state
        - action
        - summary
      type: object
    Drain:
      additionalProperties: false
      properties:
        killAfter:
          description: Kill those that remain this long after the queues have stopped, as in 30m. At most 24h.
          maxLength: 32
          type: string
        moveTo:
          description: Move them to this leaf queue, with their containers. It must be running, and stay.
          maxLength: 2048
          type: string
      type: object
    DrainChoice:
      additionalProperties: false
      properties:
        killAfter:
          description: How long they have before they are killed.
          type: string
        moveTo:
          description: The queue that they are moved to.
          type: string
      type: object
    DriftSettings:
      additionalProperties: false
      properties:
        ignore:
          description: Paths whose drift is neither reported nor put back.
          items:
            type: string
          maxItems: 200
          type: array
        needsOwner:
          description: Repair was switched off because that person lost the right to deploy. Whoever switches it on again takes it over.
          readOnly: true
          type: boolean
        repair:
          description: Put drift back automatically, unless that would destroy, replace or stop something.
          type: boolean
        requesterId:
          description: The person who switched repair on, and so may not approve one.
          readOnly: true
          type: string
      type: object
    DriftedField:
      additionalProperties: false
      properties:
        applied: {}
        digest:
          description: Stands for the live value, when keeping it.
          type: string
        draft: {}
        group:
          description: Fields with the same group, such as siblings' shares, are best kept or put back together.
          type: string
        live: {}
        path:
          type: string
        unmanaged:
          description: It appeared on the target, and a deploy leaves it alone.
          type: boolean
      required:
        - path
        - applied
        - draft
        - live
        - digest
      type: object
    Edit:
      additionalProperties: false
      properties:
        path:
          maxLength: 4096
          minLength: 1
          type: string
        value: {}
      required:
        - path
        - value
      type: object
    EditedCluster:
      additionalProperties: false
      properties:
        connection:
          type: string
        createdAt:
          format: date-time
          type: string
        createdBy:
          type: string
        dependsOn:
          description: Resources, as kind/name, that must be deployed first.
          items:
            type: string
          type: array
        externalId:
          description: The provider's own ID for the target.
          type: string
        id:
          type: string
        kind:
          type: string
        manifest:
          $ref: "#/components/schemas/ManifestOrigin"
          description: The file that it was last applied from.
        matchedNodes:
          description: "On saving a label, or a dry run of that: the nodes that it gets through its patterns."
          items:
            type: string
          type: array
        name:
          type: string
        notes:
          description: What the edit does beyond what was asked.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        outcomes:
          additionalProperties:
            additionalProperties:
              $ref: "#/components/schemas/Outcome"
            type: object
          description: "With totals, by partition and then by queue path: what each of those shares comes to."
          type: object
        outputs:
          additionalProperties:
            type: string
          type: object
        problems:
          description: What is wrong with the draft.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        revision:
          description: The draft's number, which is also the ETag.
          format: int64
          type: integer
        secrets:
          description: The secret fields that are set.
          items:
            type: string
          type: array
        settings:
          description: "In a dry run of saving a queue or the global settings: those settings, with their values in force after the edit."
          items:
            $ref: "#/components/schemas/SettingGroup"
          type: array
        spec:
          additionalProperties: {}
          description: The draft, without its secrets.
          type: object
        status:
          $ref: "#/components/schemas/Status"
        templates:
          description: "In a dry run of saving templates: those that the queue would have."
          items:
            $ref: "#/components/schemas/TemplateView"
          type: array
        totals:
          description: "In a dry run of a queue's edit: the shares of the queue and its siblings, or of the children that were divided, for each partition where they are all in one mode."
          items:
            $ref: "#/components/schemas/ShareTotal"
          type: array
        updatedAt:
          format: date-time
          type: string
        usablePartitions:
          description: "In a dry run of saving a queue: DEFAULT_PARTITION, and the labels that the queue could use."
          items:
            type: string
          type: array
      required:
        - id
        - kind
        - name
        - connection
        - revision
        - spec
        - secrets
        - status
        - outputs
        - problems
        - createdBy
        - createdAt
        - updatedAt
      type: object
    EffectiveScaling:
      additionalProperties: false
      properties:
        queueNames:
          description: The queues that have settings, those of the config first.
          items:
            type: string
          type: array
        settings:
          items:
            $ref: "#/components/schemas/EffectiveSetting"
          type: array
        translated:
          description: The cluster is an E-HPC v2 one.
          type: boolean
      required:
        - translated
        - queueNames
        - settings
      type: object
    EffectiveSetting:
      additionalProperties: false
      properties:
        before:
          description: Today's value, if the deploy changes it.
        path:
          description: As in the config. A v2 cluster also has IdleInterval and MaxCoreCount.
          type: string
        source:
          description: The config, the cluster resource's spec, what the cluster has although no spec sets it, or the default. A v2 cluster lacks what is unsupported.
          enum:
            - config
            - cluster
            - live
            - default
            - unsupported
          type: string
        value:
          description: A list where a queue's choices of hardware differ. Absent if there is none.
      required:
        - path
        - source
      type: object
    EhpcClusterSpec:
      additionalProperties: false
      properties:
        AdditionalPackages:
          description: Software to install.
          items:
            additionalProperties: false
            properties:
              Name:
                description: The software's name.
                type: string
              Version:
                description: Its version.
                type:
                  - string
                  - number
            required:
              - Name
              - Version
            type: object
            x-order:
              - Name
              - Version
          maxItems: 10
          type: array
        Addons:
          description: A service component, such as a login node.
          items:
            additionalProperties: false
            properties:
              Name:
                description: The component's name, such as Login.
                type: string
              ResourcesSpec:
                description: Its resources, as JSON text.
                type: string
                x-unreadable: true
              ServicesSpec:
                description: Its services, as JSON text.
                type: string
                x-unreadable: true
              Version:
                description: Its version.
                type:
                  - string
                  - number
            required:
              - Name
              - Version
            type: object
            x-order:
              - Name
              - Version
              - ResourcesSpec
              - ServicesSpec
          maxItems: 1
          type: array
          x-key: Name
        ClientVersion:
          description: The E-HPC client's version. The latest if unset.
          type: string
        ClusterCategory:
          description: The edition.
          enum:
            - Standard
            - Serverless
          type: string
          x-create-only: true
        ClusterCredentials:
          additionalProperties: false
          description: How to log in to the nodes.
          properties:
            KeyPairName:
              description: An ECS key pair.
              maxLength: 128
              minLength: 2
              pattern: ^[A-Za-z一-鿿][A-Za-z0-9一-鿿:_-]*$
              type: string
            Password:
              description: "The root password: 8 to 20 characters, with three of upper case, lower case, digits and symbols."
              maxLength: 20
              minLength: 8
              type:
                - string
                - "null"
              writeOnly: true
              x-description-zh: 8 至 20 个字符，须包含大写字母、小写字母、数字和特殊符号中的三类。
          type: object
          x-create-only: true
          x-order:
            - KeyPairName
            - Password
          x-unreadable: true
        ClusterCustomConfiguration:
          additionalProperties: false
          description: A script to run after installation.
          properties:
            Args:
              description: Its arguments.
              type: string
            Script:
              description: Where to download the script.
              type: string
          type: object
          x-order:
            - Script
            - Args
        ClusterDescription:
          description: Letters, Chinese characters, digits, dots, hyphens and underscores; no spaces.
          maxLength: 128
          minLength: 2
          pattern: ^[A-Za-z0-9一-鿿._-]+$
          type: string
          x-description-zh: 支持英文、中文、数字、点、短划线和下划线，不能包含空格。
        ClusterMode:
          description: Public cloud, hybrid cloud or custom.
          enum:
            - Integrated
            - Hybrid
            - Custom
          type: string
          x-create-only: true
        ClusterName:
          description: "Its name in Alibaba Cloud: letters, Chinese characters, digits, dots, hyphens and underscores."
          maxLength: 128
          minLength: 2
          pattern: ^[A-Za-z0-9一-鿿._-]+$
          type: string
          x-description-zh: 在阿里云中显示的名称，支持英文、中文、数字、点、短划线和下划线。
        DeletionProtection:
          description: Blocks deleting and replacing the cluster.
          type: boolean
        IsEnterpriseSecurityGroup:
          description: Whether the security group that is made is an advanced one.
          type: boolean
          x-create-only: true
          x-unreadable: true
        Manager:
          additionalProperties: false
          description: The manager node and its services.
          properties:
            DNS:
              additionalProperties: false
              description: The name service.
              properties:
                Type:
                  description: Which service, such as NIS.
                  type: string
                Version:
                  description: Its version.
                  type:
                    - string
                    - number
              type: object
              x-order:
                - Type
                - Version
            DirectoryService:
              additionalProperties: false
              description: The account service.
              properties:
                Type:
                  description: Which service, such as NIS.
                  type: string
                Version:
                  description: Its version.
                  type:
                    - string
                    - number
              type: object
              x-order:
                - Type
                - Version
            ManagerNode:
              additionalProperties: false
              description: The manager node's hardware and billing.
              properties:
                AutoRenew:
                  description: Renews a subscription by itself.
                  type: boolean
                AutoRenewPeriod:
                  default: 1
                  description: The length of each renewal; at most 3 in weeks.
                  enum:
                    - 1
                    - 2
                    - 3
                    - 6
                    - 12
                    - 24
                    - 36
                    - 48
                    - 60
                  type: integer
                DataDisks:
                  description: Further disks.
                  items:
                    additionalProperties: false
                    properties:
                      Category:
                        description: The type of disk.
                        enum:
                          - cloud_efficiency
                          - cloud_ssd
                          - cloud_essd
                        type: string
                      DeleteWithInstance:
                        default: true
                        description: Releases the disk with its node.
                        type: boolean
                      Level:
                        default: PL1
                        description: An ESSD's performance level.
                        enum:
                          - PL0
                          - PL1
                          - PL2
                          - PL3
                        type: string
                      MountDir:
                        description: Where the disk is mounted. It starts with a slash.
                        pattern: ^/
                        type: string
                      Size:
                        description: In GiB. The range depends on Category and Level.
                        maximum: 65536
                        minimum: 40
                        type: integer
                    required:
                      - Category
                      - Size
                    type: object
                    x-order:
                      - Category
                      - Size
                      - Level
                      - DeleteWithInstance
                      - MountDir
                  maxItems: 16
                  type: array
                  x-unreadable: true
                EnableHT:
                  description: Hyper-threading.
                  type: boolean
                ImageId:
                  description: The ECS image.
                  type: string
                InstanceChargeType:
                  default: PostPaid
                  description: Subscription or pay-as-you-go.
                  enum:
                    - PrePaid
                    - PostPaid
                  type: string
                InstanceType:
                  description: The ECS instance type.
                  type: string
                Period:
                  description: The subscription's length; at most 4 in weeks. Required for PrePaid.
                  enum:
                    - 1
                    - 2
                    - 3
                    - 4
                    - 5
                    - 6
                    - 7
                    - 8
                    - 9
                    - 12
                    - 24
                    - 36
                    - 48
                    - 60
                  type: integer
                PeriodUnit:
                  default: Month
                  description: The unit of Period and AutoRenewPeriod.
                  enum:
                    - Week
                    - Month
                  type: string
                SystemDisk:
                  additionalProperties: false
                  description: The system disk.
                  properties:
                    Category:
                      description: The type of disk.
                      enum:
                        - cloud_efficiency
                        - cloud_ssd
                        - cloud_essd
                        - cloud
                      type: string
                    Level:
                      default: PL1
                      description: An ESSD's performance level.
                      enum:
                        - PL0
                        - PL1
                        - PL2
                        - PL3
                      type: string
                    Size:
                      description: In GiB. The range depends on Category and Level.
                      maximum: 65536
                      minimum: 40
                      type: integer
                  required:
                    - Category
                    - Size
                  type: object
                  x-order:
                    - Category
                    - Size
                    - Level
              required:
                - InstanceType
                - ImageId
                - SystemDisk
              type: object
              x-order:
                - InstanceType
                - ImageId
                - SystemDisk
                - DataDisks
                - EnableHT
                - InstanceChargeType
                - Period
                - PeriodUnit
                - AutoRenew
                - AutoRenewPeriod
            Scheduler:
              additionalProperties: false
              description: The job scheduler.
              properties:
                Type:
                  description: Which scheduler.
                  enum:
                    - SLURM
                    - PBS
                    - OPENGRIDSCHEDULER
                    - LSF_PLUGIN
                    - PBS_PLUGIN
                  type: string
                Version:
                  description: Its version, such as 22.05.8.
                  type:
                    - string
                    - number
              type: object
              x-order:
                - Type
                - Version
          type: object
          x-create-only: true
          x-order:
            - ManagerNode
            - Scheduler
            - DNS
            - DirectoryService
        MaxCoreCount:
          description: Most cores of all compute nodes together.
          maximum: 100000
          minimum: 0
          type: integer
        MaxCount:
          description: Most compute nodes.
          maximum: 5000
          minimum: 0
          type: integer
        Queues:
          description: The queues of compute nodes.
          items:
            additionalProperties: false
            properties:
              AllocationStrategy:
                description: How to choose among ComputeNodes, such as PriorityInstanceType.
                type: string
              ComputeNodes:
                description: The hardware of the queue's nodes, in order of preference.
                items:
                  additionalProperties: false
                  properties:
                    DataDisks:
                      description: Further disks.
                      items:
                        additionalProperties: false
                        properties:
                          Category:
                            description: The type of disk.
                            enum:
                              - cloud_efficiency
                              - cloud_ssd
                              - cloud_essd
                            type: string
                          DeleteWithInstance:
                            default: true
                            description: Releases the disk with its node.
                            type: boolean
                          Level:
                            default: PL1
                            description: An ESSD's performance level.
                            enum:
                              - PL0
                              - PL1
                              - PL2
                              - PL3
                            type: string
                          MountDir:
                            description: Where the disk is mounted. It starts with a slash.
                            pattern: ^/
                            type: string
                          Size:
                            description: In GiB. The range depends on Category and Level.
                            maximum: 65536
                            minimum: 40
                            type: integer
                        required:
                          - Category
                          - Size
                        type: object
                        x-order:
                          - Category
                          - Size
                          - Level
                          - DeleteWithInstance
                          - MountDir
                      maxItems: 16
                      type: array
                    Duration:
                      default: 1
                      description: Hours for which a spot instance is safe from release.
                      enum:
                        - 0
                        - 1
                      type: integer
                    EnableHT:
                      description: Hyper-threading.
                      type: boolean
                    ImageId:
                      description: The ECS image.
                      type: string
                    InstanceType:
                      description: The ECS instance type.
                      type: string
                    SpotPriceLimit:
                      description: Highest hourly price, for SpotWithPriceLimit.
                      minimum: 0
                      type: number
                      x-decimals: 3
                    SpotStrategy:
                      default: NoSpot
                      description: Whether and how to bid for spot instances.
                      enum:
                        - NoSpot
                        - SpotWithPriceLimit
                        - SpotAsPriceGo
                      type: string
                    SystemDisk:
                      additionalProperties: false
                      description: The system disk.
                      properties:
                        Category:
                          description: The type of disk.
                          enum:
                            - cloud_efficiency
                            - cloud_ssd
                            - cloud_essd
                            - cloud
                          type: string
                        Level:
                          default: PL1
                          description: An ESSD's performance level.
                          enum:
                            - PL0
                            - PL1
                            - PL2
                            - PL3
                          type: string
                        Size:
                          description: In GiB. The range depends on Category and Level.
                          maximum: 65536
                          minimum: 40
                          type: integer
                      required:
                        - Category
                        - Size
                      type: object
                      x-order:
                        - Category
                        - Size
                        - Level
                  required:
                    - InstanceType
                    - ImageId
                    - SystemDisk
                  type: object
                  x-order:
                    - InstanceType
                    - ImageId
                    - SystemDisk
                    - DataDisks
                    - EnableHT
                    - SpotStrategy
                    - SpotPriceLimit
                    - Duration
                maxItems: 10
                type: array
              EnableScaleIn:
                description: Releases idle nodes.
                type: boolean
              EnableScaleOut:
                description: Adds nodes when jobs wait.
                type: boolean
              HostnamePrefix:
                description: Up to 32 lower-case letters, digits and hyphens; 8 on Windows.
                maxLength: 32
                pattern: ^[a-z0-9-]*$
                type: string
                x-description-zh: 最多 32 个小写字母、数字或短划线，Windows 最多 8 个。
              HostnameSuffix:
                description: The end of the nodes' host names.
                type: string
              InitialCount:
                description: Nodes to start with. It counts only when the queue is made.
                maximum: 5000
                minimum: 0
                type: integer
                x-description-zh: 仅在创建队列时生效。
              InterConnect:
                description: The network between nodes.
                enum:
                  - vpc
                  - eRDMA
                type: string
              KeepAliveNodes:
                description: Host names of nodes that are never released.
                items:
                  type: string
                maxItems: 5000
                type: array
              MaxCount:
                description: Most nodes.
                maximum: 5000
                minimum: 0
                type: integer
              MaxCountPerCycle:
                description: Alibaba calls it both the most and the fewest nodes that one round adds. Expect the fewest.
                maximum: 5000
                minimum: 0
                type: integer
                x-description-zh: 阿里云的文档既称其为每轮扩容的上限，也称其为下限。请按下限对待。
              MinCount:
                description: Fewest nodes.
                maximum: 5000
                minimum: 0
                type: integer
              QueueName:
                description: Letters, digits and dots.
                maxLength: 15
                minLength: 1
                pattern: ^[\p{L}\p{N}.]+$
                type: string
              RamRole:
                description: The nodes' instance role.
                type: string
              VSwitchIds:
                description: The vSwitches that nodes may use.
                items:
                  type: string
                maxItems: 5
                type: array
            required:
              - QueueName
            type: object
            x-order:
              - QueueName
              - EnableScaleOut
              - EnableScaleIn
              - MinCount
              - MaxCount
              - InitialCount
              - MaxCountPerCycle
              - ComputeNodes
              - VSwitchIds
              - InterConnect
              - AllocationStrategy
              - RamRole
              - HostnamePrefix
              - HostnameSuffix
              - KeepAliveNodes
          maxItems: 8
          type: array
          x-key: QueueName
        ResourceGroupId:
          description: The resource group.
          type: string
          x-create-only: true
        SecurityGroupId:
          description: An existing security group. One is made if unset.
          type: string
          x-create-only: true
        SharedStorages:
          description: File systems mounted on every node.
          items:
            additionalProperties: false
            properties:
              FileSystemId:
                description: The NAS or CPFS file system.
                type: string
              MountDirectory:
                description: Where it is mounted on the nodes.
                type: string
              MountOptions:
                description: Options for mount.
                type: string
              MountTargetDomain:
                description: The address of its mount target.
                type: string
              NASDirectory:
                description: The directory of the file system to mount.
                type: string
              ProtocolType:
                description: The file system's protocol.
                enum:
                  - NFS
                  - SMB
                type: string
            required:
              - FileSystemId
              - MountTargetDomain
            type: object
            x-order:
              - FileSystemId
              - MountTargetDomain
              - MountDirectory
              - NASDirectory
              - ProtocolType
              - MountOptions
          type: array
          x-key: MountDirectory
        Tags:
          description: Set at creation. E-HPC can neither read nor change them.
          items:
            additionalProperties: false
            properties:
              Key:
                description: The tag's key.
                maxLength: 128
                type: string
              Value:
                description: Its value.
                maxLength: 128
                type: string
            required:
              - Key
            type: object
            x-order:
              - Key
              - Value
          maxItems: 20
          type: array
          x-key: Key
          x-unreadable: true
        VSwitchId:
          description: The cluster's vSwitch.
          type: string
          x-create-only: true
        VpcId:
          description: The cluster's VPC.
          type: string
          x-create-only: true
      required:
        - ClusterName
        - VpcId
        - VSwitchId
        - SharedStorages
      type: object
      x-order:
        - ClusterName
        - ClusterDescription
        - ClusterCategory
        - ClusterMode
        - ClientVersion
        - ResourceGroupId
        - VpcId
        - VSwitchId
        - SecurityGroupId
        - IsEnterpriseSecurityGroup
        - DeletionProtection
        - MaxCount
        - MaxCoreCount
        - ClusterCredentials
        - Manager
        - Queues
        - SharedStorages
        - AdditionalPackages
        - Addons
        - ClusterCustomConfiguration
        - Tags
    EhpcUserSpec:
      additionalProperties: false
      properties:
        ClusterId:
          description: A cluster's ID, or ehpc-clusters/NAME for a cluster resource.
          type: string
          x-create-only: true
          x-description-zh: 集群 ID，或以 ehpc-clusters/名称 指向集群资源。
        Users:
          description: Whoever is taken off this list is removed from the cluster.
          items:
            additionalProperties: false
            properties:
              AuthKey:
                description: An SSH public key, in place of a password. It cannot be changed later.
                maxLength: 4096
                type: string
                x-description-zh: SSH 公钥，用于代替密码。添加用户后不能修改。
                x-unreadable: true
              Group:
                default: users
                description: users may run jobs, and wheel may also use sudo.
                maxLength: 256
                type: string
                x-description-zh: users 可以运行作业，wheel 还可以使用 sudo。
              Password:
                description: 8 to 30 characters, with three of upper case, lower case, digits and symbols.
                maxLength: 30
                minLength: 8
                type:
                  - string
                  - "null"
                writeOnly: true
                x-description-zh: 8 至 30 个字符，须包含大写字母、小写字母、数字和特殊符号中的三类。
                x-unreadable: true
              UserName:
                description: Up to 30 letters, digits and dots, starting with a letter.
                maxLength: 256
                type: string
                x-description-zh: 最多 30 个字母、数字或点，且以字母开头。
            required:
              - UserName
            type: object
            x-order:
              - UserName
              - Group
              - Password
              - AuthKey
          maxItems: 10000
          type: array
          x-description-zh: 从此列表中去掉的用户将从集群中删除。
          x-key: UserName
      required:
        - ClusterId
      type: object
      x-order:
        - ClusterId
        - Users
    Event:
      additionalProperties: false
      properties:
        changeSet:
          type: string
        deployment:
          type: string
        kind:
          type: string
        name:
          type: string
        state:
          type: string
        type:
          description: resource, deployment or resync.
          type: string
      required:
        - type
      type: object
    ExplainReason:
      additionalProperties: false
      properties:
        args:
          additionalProperties:
            type: string
          description: The values that the message mentions.
          type: object
        blocks:
          description: This rule refuses the job or, with the topic waiting, holds it.
          type: boolean
        code:
          description: Stable across releases and languages.
          type: string
        message:
          description: Follows Accept-Language.
          type: string
        path:
          description: Where in the spec the rule is.
          type: string
        topic:
          description: queue, access, label, nodes, amount or waiting.
          type: string
      required:
        - topic
        - blocks
        - path
        - code
        - message
      type: object
    Explanation:
      additionalProperties: false
      properties:
        accepted:
          type: boolean
        borrowedNodes:
          description: Hosts of non-exclusive labels whose idle room the job may use.
          items:
            type: string
          type: array
        commands:
          $ref: "#/components/schemas/SubmitCommands"
        creates:
          description: The queue is not there yet, and is made for this job.
          type: boolean
        dynamic:
          description: Set if the queue is one that YARN makes from a template.
          enum:
            - legacy
            - flexible
          type: string
        fix:
          $ref: "#/components/schemas/JobFix"
          description: The smallest edit that frees that job. POST jobs/{job}/fix saves it in the draft.
        guaranteed:
          $ref: "#/components/schemas/Resources"
          description: To the queue, in that partition.
        job:
          $ref: "#/components/schemas/ClusterJob"
          description: The job that was asked about.
        limit:
          $ref: "#/components/schemas/Resources"
          description: The most that the queue can get there.
        noFix:
          $ref: "#/components/schemas/Text"
          description: Why a job that is held has no fix.
        nodes:
          description: The running hosts of that partition.
          items:
            type: string
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        partition:
          description: Empty if the job is refused.
          type: string
        queue:
          description: The path of the queue that gets the job.
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        reasons:
          items:
            $ref: "#/components/schemas/ExplainReason"
          type: array
        rule:
          $ref: "#/components/schemas/DecidingRule"
          description: The placement rule that placed the job or refused it.
        userLimit:
          $ref: "#/components/schemas/Resources"
          description: The most that this user can get there.
        waits:
          description: The job waits, or would if it were submitted now. Absent if that is not known, as for a queue that is not deployed.
          type: boolean
      required:
        - accepted
        - queue
        - partition
        - nodes
        - borrowedNodes
        - reasons
        - commands
      type: object
    ExtendRequest:
      additionalProperties: false
      properties:
        minutes:
          description: Added to the limit that is in force.
          format: int64
          maximum: 525600
          minimum: 1
          type: integer
      required:
        - minutes
      type: object
    Failure:
      additionalProperties: false
      properties:
        detail:
          description: The first error's message.
          type: string
        problems:
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        requestId:
          description: Finds the request in the server's log.
          type: string
        status:
          format: int64
          type: integer
        title:
          type: string
      required:
        - title
        - status
        - detail
        - problems
        - requestId
      type: object
    FairQueueUsage:
      additionalProperties: false
      properties:
        fairShare:
          $ref: "#/components/schemas/Amount"
        leaf:
          type: boolean
        maximum:
          $ref: "#/components/schemas/Amount"
        minimum:
          $ref: "#/components/schemas/Amount"
        path:
          type: string
        policy:
          type: string
        runningJobs:
          format: int64
          type: integer
        used:
          $ref: "#/components/schemas/Amount"
        waitingJobs:
          format: int64
          type: integer
      required:
        - path
        - leaf
        - policy
        - runningJobs
        - waitingJobs
        - used
        - fairShare
        - minimum
        - maximum
      type: object
    Finding:
      additionalProperties: false
      properties:
        args:
          additionalProperties:
            type: string
          description: The values that the message mentions.
          type: object
        code:
          description: Stable across releases and languages.
          type: string
        line:
          description: The line of the file that was read.
          format: int64
          type: integer
        message:
          description: Follows Accept-Language.
          type: string
        path:
          description: The field concerned, or empty for the whole.
          type: string
        providerCode:
          description: The provider's own error code.
          type: string
        providerRequestId:
          description: The provider's ID for the failed call.
          type: string
        resource:
          description: The kind/name whose spec the path is in.
          type: string
        severity:
          enum:
            - error
            - warning
          type: string
      required:
        - severity
        - path
        - code
        - message
      type: object
    Freeze:
      additionalProperties: false
      properties:
        active:
          description: It holds now.
          type: boolean
        cron:
          description: "When a repeating freeze begins: minute, hour, day of month, month, day of week."
          maxLength: 200
          type: string
        duration:
          description: With cron, how long it lasts by the local clock, as in 64h.
          maxLength: 32
          type: string
        etag:
          description: For If-Match.
          type: string
        from:
          description: By default, it has begun.
          format: date-time
          type: string
        name:
          type: string
        reason:
          description: Whoever tries to deploy is shown it.
          maxLength: 2000
          type: string
        resources:
          description: KIND/NAME or connections/NAME, with * for any text. By default, the whole tenant.
          items:
            type: string
          maxItems: 200
          type: array
        savedBy:
          type: string
        span:
          $ref: "#/components/schemas/Span"
          description: The stretch that holds now, or else the next. Absent once it is over.
        timeZone:
          description: With cron, as in Asia/Shanghai.
          maxLength: 64
          type: string
        until:
          description: Only one that repeats can do without.
          format: date-time
          type: string
      required:
        - name
        - active
        - savedBy
        - etag
        - reason
      type: object
    FreezeInForce:
      additionalProperties: false
      properties:
        name:
          type: string
        reason:
          type: string
        until:
          format: date-time
          type: string
      required:
        - name
        - reason
        - until
      type: object
    FreezeRule:
      additionalProperties: false
      properties:
        cron:
          description: "When a repeating freeze begins: minute, hour, day of month, month, day of week."
          maxLength: 200
          type: string
        duration:
          description: With cron, how long it lasts by the local clock, as in 64h.
          maxLength: 32
          type: string
        from:
          description: By default, it has begun.
          format: date-time
          type: string
        reason:
          description: Whoever tries to deploy is shown it.
          maxLength: 2000
          type: string
        resources:
          description: KIND/NAME or connections/NAME, with * for any text. By default, the whole tenant.
          items:
            type: string
          maxItems: 200
          type: array
        timeZone:
          description: With cron, as in Asia/Shanghai.
          maxLength: 64
          type: string
        until:
          description: Only one that repeats can do without.
          format: date-time
          type: string
      required:
        - reason
      type: object
    GroupRole:
      additionalProperties: false
      properties:
        etag:
          description: For If-Match.
          type: string
        group:
          type: string
        role:
          type: string
        suspended:
          description: It came from a backup, and does not count until it is given again, or kept on resuming.
          type: boolean
      required:
        - group
        - role
        - etag
      type: object
    HPCJob:
      additionalProperties: false
      properties:
        cores:
          description: As asked for.
          format: int64
          type: integer
        ended:
          description: There is nothing left to stop.
          type: boolean
        gpus:
          description: As asked for.
          format: int64
          type: integer
        id:
          type: string
        memory:
          description: As asked for, in the scheduler's own form, such as 1536MB.
          type: string
        name:
          type: string
        nodes:
          description: Host names.
          items:
            type: string
          type: array
        queue:
          type: string
        startedAt:
          format: date-time
          type: string
        state:
          description: pending, running, completed, failed or canceled; otherwise the scheduler's own word, in lower case.
          type: string
        submittedAt:
          format: date-time
          type: string
        user:
          type: string
      required:
        - id
        - name
        - user
        - queue
        - state
        - ended
        - nodes
      type: object
    HPCJobLog:
      additionalProperties: false
      properties:
        end:
          description: Where it ends, which is the offset of what follows.
          format: int64
          type: integer
        offset:
          description: Where the text begins in the file.
          format: int64
          type: integer
        size:
          description: The whole file's, in bytes.
          format: int64
          type: integer
        text:
          description: Bytes that are not UTF-8 are replaced.
          type: string
      required:
        - text
        - offset
        - end
        - size
      type: object
    HPCKillInput:
      additionalProperties: false
      properties:
        reason:
          description: For the approver and the audit log.
          maxLength: 2000
          type: string
      type: object
    Hold:
      additionalProperties: false
      properties:
        args:
          additionalProperties:
            type: string
          description: The values that the message mentions.
          type: object
        code:
          description: Stable across releases and languages.
          type: string
        message:
          description: Follows Accept-Language.
          type: string
        path:
          description: Where in the spec the setting is, or would be if it were set.
          type: string
      required:
        - path
        - code
        - message
      type: object
    HostList:
      additionalProperties: false
      properties:
        items:
          items:
            type: string
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
      required:
        - items
      type: object
    ImportRequest:
      additionalProperties: false
      properties:
        connection:
          description: For each resource whose file names none. One that exists on another connection is refused.
          maxLength: 63
          type: string
        content:
          description: The text of a manifest, ROS template or scheduler file. It is decoded already, so an XML declaration's encoding does not count.
          type: string
        contentBase64:
          contentEncoding: base64
          description: In place of content, the file's bytes. XML is read in the encoding that it declares.
          type: string
        convertTo:
          description: Convert a Fair Scheduler file's queues. What cannot be carried over is listed as warnings.
          enum:
            - capacity
          type: string
        dropLeftovers:
          description: Leave out the keys that the reply lists as leftovers.
          type: boolean
        fileName:
          description: Names the resource of a scheduler file, unless name does.
          maxLength: 1024
          type: string
        hadoopVersion:
          description: "With convertTo: the release to write for, as in 3.1.1. By default it is the cluster's."
          maxLength: 64
          type: string
        name:
          description: A name for the file's only resource.
          maxLength: 63
          type: string
        names:
          additionalProperties:
            type: string
          description: New names, by name or kind/name in the file.
          maxProperties: 1000
          type: object
        note:
          maxLength: 2000
          type: string
        parameters:
          additionalProperties: {}
          description: A template's values, by name.
          type: object
        replaces:
          additionalProperties:
            format: int64
            type: integer
          description: By kind/name, each resource's replaces in the preview. If someone has saved one since, the answer is 412.
          maxProperties: 1000
          type: object
      type: object
    ImportResult:
      additionalProperties: false
      properties:
        format:
          description: manifest, ros, capacity-scheduler, ambari-text, ambari-json, resourcemanager-json, amazon-emr, dataproc, cloudera-manager or fair-scheduler; empty if it is none of them.
          type: string
        importable:
          description: Every resource can be saved, though perhaps with errors that block a deploy.
          type: boolean
        imported:
          description: The drafts were saved. Nothing is deployed.
          type: boolean
        leftovers:
          description: Keys that give a label a share of -1, which YARN refuses.
          items:
            type: string
          type: array
        parameters:
          items:
            $ref: "#/components/schemas/TemplateParameter"
          type: array
        problems:
          items:
            $ref: "#/components/schemas/Finding"
          type: array
        resources:
          description: Each after those that it depends on.
          items:
            $ref: "#/components/schemas/ImportedResource"
          type: array
        skipped:
          items:
            $ref: "#/components/schemas/Skipped"
          type: array
        valid:
          description: There is no error, so the resources could be deployed.
          type: boolean
      required:
        - resources
        - importable
        - imported
        - valid
        - format
        - skipped
        - parameters
        - leftovers
        - problems
      type: object
    ImportedResource:
      additionalProperties: false
      properties:
        changes:
          description: What changes in an existing draft, apart from secrets.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        connection:
          type: string
        effect:
          description: create, update or unchanged, once the file is importable.
          type: string
        exists:
          description: The tenant already had a resource of this kind and name.
          type: boolean
        externalId:
          type: string
        kind:
          type: string
        managedAs:
          description: The resource that already manages this cluster. Import under its name instead.
          type: string
        name:
          type: string
        nameInFile:
          description: Its name before any renaming.
          type: string
        replaces:
          description: The revision that was its draft before, or 0 for a new resource.
          format: int64
          type: integer
        revision:
          format: int64
          type: integer
        secrets:
          description: The secret fields that the file sets.
          items:
            type: string
          type: array
        spec:
          additionalProperties: {}
          description: Without its secrets. Empty while it is malformed or lacks parameters.
          type: object
      required:
        - exists
        - replaces
        - changes
        - kind
        - name
        - nameInFile
        - spec
        - secrets
      type: object
    Instructions:
      additionalProperties: false
      properties:
        acknowledge:
          description: The step ends only when a person acknowledges it.
          type: boolean
        choices:
          description: Acknowledge with one of these as the answer.
          items:
            type: string
          type: array
        command:
          description: What to run afterwards.
          type: string
        file:
          description: The file to edit.
          type: string
        secrets:
          description: Settings to write whose values are secret, and so are not shown. Get each from whoever saved it.
          items:
            type: string
          type: array
        set:
          additionalProperties:
            type: string
          description: Settings to write.
          type: object
        summary:
          $ref: "#/components/schemas/Text"
        unset:
          description: Settings to delete.
          items:
            type: string
          type: array
      required:
        - summary
      type: object
    JobFix:
      additionalProperties: false
      properties:
        changes:
          description: From the draft. Empty if the draft has the edit already.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        partial:
          description: The job gets its next container, but cannot get all that it asks for.
          type: boolean
        revision:
          description: Of that draft, for If-Match.
          format: int64
          type: integer
      required:
        - changes
        - revision
      type: object
    JobPage:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ClusterJob"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
        observedAt:
          description: When the cluster was read. A large cluster's read is reused for up to a minute.
          format: date-time
          type: string
        total:
          description: How many jobs match, on all pages.
          format: int64
          type: integer
      required:
        - items
        - total
        - observedAt
      type: object
    JobSummary:
      additionalProperties: false
      properties:
        allocated:
          $ref: "#/components/schemas/Resources"
        id:
          type: string
        name:
          type: string
        queue:
          description: The full path. An ended job keeps the short name of a queue that is gone.
          type: string
        state:
          description: YARN's word, such as ACCEPTED or RUNNING.
          type: string
        submittedAt:
          format: date-time
          type: string
        type:
          description: As its submitter says, such as SPARK.
          type: string
        user:
          type: string
      required:
        - id
        - name
        - type
        - user
        - queue
        - state
        - submittedAt
        - allocated
      type: object
    KeepDriftRequest:
      additionalProperties: false
      properties:
        note:
          maxLength: 2000
          type: string
        paths:
          items:
            type: string
          maxItems: 50000
          minItems: 1
          type: array
        shown:
          additionalProperties:
            type: string
          description: By path, the digest of each drifted field that was looked at. By default, those of the last snapshot that the caller was given. A value that has changed since is 409.
          type: object
      required:
        - paths
      type: object
    KillInput:
      additionalProperties: false
      properties:
        confirm:
          description: The resource's name, if the plan destroys, replaces or stops something.
          maxLength: 63
          type: string
        digest:
          description: The plan's digest. A stale one is 409, as is none when drift would be overwritten.
          maxLength: 64
          type: string
        overrideFreeze:
          description: Deploy inside a freeze. It takes an admin, and a reason.
          type: boolean
        reason:
          description: For the approver and the audit log. The owner of a killed job sees it too.
          maxLength: 2000
          type: string
      type: object
    KindInfo:
      additionalProperties: false
      properties:
        actionArguments:
          additionalProperties:
            additionalProperties: {}
            type: object
          description: JSON Schema of the arguments of each action that takes any.
          type: object
        actions:
          items:
            type: string
          type: array
        adoptable:
          description: The provider's objects can be listed, to choose one to pull.
          type: boolean
        agents:
          description: Its hosts can run agents.
          type: boolean
        connectionTypes:
          items:
            type: string
          type: array
        delegable:
          description: Its subtrees can be deployed, and delegated, on their own.
          type: boolean
        destroyable:
          type: boolean
        exportFormats:
          description: The formats that it can be exported in.
          items:
            type: string
          type: array
        lifetime:
          description: The tenant's limits on running time apply to it.
          type: boolean
        name:
          type: string
        parentKind:
          description: The kind whose target it configures a part of.
          type: string
        priced:
          description: Its plans have a cost.
          type: boolean
        rosType:
          description: Its resource type in ROS templates.
          type: string
        schedulable:
          description: It can have timetables.
          type: boolean
        schedulablePaths:
          description: What a timetable may set. [*] stands for any item, as in queues[*].shares[*].capacity.
          items:
            type: string
          type: array
        schema:
          additionalProperties: {}
          description: JSON Schema of the spec.
          type: object
        scopes:
          items:
            type: string
          type: array
      required:
        - name
        - connectionTypes
        - scopes
        - actions
        - destroyable
        - schedulable
        - schema
        - schedulablePaths
        - exportFormats
        - delegable
        - adoptable
        - priced
        - agents
        - lifetime
      type: object
    LabelInput:
      additionalProperties: false
      properties:
        excludedNodes:
          description: Hosts that the patterns pass over.
          items:
            type: string
          type: array
        exclusive:
          description: Whether the nodes serve only jobs that ask for this label.
          type: boolean
        nodePatterns:
          description: Patterns of host names, as in gpu-*.
          items:
            type: string
          type: array
        nodes:
          description: Host names. Each leaves the label that it had.
          items:
            type: string
          type: array
      required:
        - exclusive
      type: object
    LabelList:
      additionalProperties: false
      properties:
        items:
          description: DEFAULT_PARTITION first; labels whose deletion is not yet deployed last.
          items:
            $ref: "#/components/schemas/LabelView"
          type: array
        nameRule:
          $ref: "#/components/schemas/Text"
          description: What a label may be called, in words.
        nodes:
          items:
            $ref: "#/components/schemas/NodeView"
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
      required:
        - nameRule
        - items
        - nodes
      type: object
    LabelReply:
      additionalProperties: false
      properties:
        excludedNodes:
          items:
            type: string
          type: array
        exclusive:
          type: boolean
        matchedNodes:
          description: Those of its nodes that it has only through a pattern.
          items:
            type: string
          type: array
        name:
          type: string
        nodePatterns:
          items:
            type: string
          type: array
        nodes:
          description: Those that it lists, and those that it matches.
          items:
            type: string
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        pending:
          description: "What deploying would do to it: create, update or delete."
          type: string
        queues:
          description: The queues that name it.
          items:
            type: string
          type: array
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        system:
          description: DEFAULT_PARTITION, which cannot be edited or deleted.
          type: boolean
        total:
          $ref: "#/components/schemas/Resources"
          description: Of its running nodes.
      required:
        - name
        - system
        - exclusive
        - nodes
        - total
        - queues
      type: object
    LabelScheduling:
      additionalProperties: false
      properties:
        aclsEnabled:
          description: Whether YARN enforces who may submit. Absent if that is not known.
          type: boolean
        canEnable:
          description: Every prerequisite is met.
          type: boolean
        enabled:
          description: In the draft.
          type: boolean
        hadoopVersion:
          type: string
        live:
          description: On the cluster. Absent if that is not known.
          type: boolean
        liveScheduler:
          type: string
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        prerequisites:
          items:
            $ref: "#/components/schemas/Prerequisite"
          type: array
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        scheduler:
          description: "In the draft: capacity or fair."
          type: string
        store:
          description: "How queues are written: mutable, agent, file or none."
          type: string
      required:
        - enabled
        - scheduler
        - liveScheduler
        - canEnable
        - prerequisites
        - hadoopVersion
        - store
      type: object
    LabelSchedulingInput:
      additionalProperties: false
      properties:
        enabled:
          description: Switching off also deletes the labels.
          type: boolean
      required:
        - enabled
      type: object
    LabelView:
      additionalProperties: false
      properties:
        excludedNodes:
          items:
            type: string
          type: array
        exclusive:
          type: boolean
        matchedNodes:
          description: Those of its nodes that it has only through a pattern.
          items:
            type: string
          type: array
        name:
          type: string
        nodePatterns:
          items:
            type: string
          type: array
        nodes:
          description: Those that it lists, and those that it matches.
          items:
            type: string
          type: array
        pending:
          description: "What deploying would do to it: create, update or delete."
          type: string
        queues:
          description: The queues that name it.
          items:
            type: string
          type: array
        system:
          description: DEFAULT_PARTITION, which cannot be edited or deleted.
          type: boolean
        total:
          $ref: "#/components/schemas/Resources"
          description: Of its running nodes.
      required:
        - name
        - system
        - exclusive
        - nodes
        - total
        - queues
      type: object
    Lifetime:
      additionalProperties: false
      properties:
        defaultMinutes:
          format: int64
          maximum: 5256000
          minimum: 0
          type: integer
        maximumMinutes:
          format: int64
          maximum: 5256000
          minimum: 0
          type: integer
      type: object
    Live:
      additionalProperties: false
      properties:
        createdAt:
          description: When the provider made the object, where it says.
          format: date-time
          type: string
        effective:
          description: Only values in force could be read, not the settings as written.
          type: boolean
        endsAt:
          description: When the object stops by itself.
          format: date-time
          type: string
        exists:
          type: boolean
        externalId:
          type: string
        extras:
          additionalProperties: {}
          description: The target's settings that its spec has no field for.
          type: object
        facts:
          description: What the kind saw besides the spec, such as nodes.
        outputs:
          additionalProperties:
            type: string
          type: object
        spec:
          additionalProperties: {}
          type: object
        state:
          description: The provider's own word for the object's state.
          type: string
        summary:
          additionalProperties: {}
          type: object
      required:
        - exists
      type: object
    LoadChange:
      additionalProperties: false
      properties:
        minute:
          format: int64
          maximum: 2880
          minimum: 0
          type: integer
        nodes:
          format: int64
          maximum: 5000
          minimum: 0
          type: integer
      required:
        - minute
        - nodes
      type: object
    Manifest:
      additionalProperties: false
      properties:
        connection:
          description: Needed for a new resource.
          maxLength: 63
          type: string
        externalId:
          description: Binds a resource to something that exists.
          maxLength: 256
          type: string
        file:
          description: Its path in the repository, with forward slashes.
          maxLength: 4096
          type: string
        kind:
          maxLength: 63
          type: string
        name:
          maxLength: 63
          type: string
        spec:
          additionalProperties: {}
          description: As manifest.schema.json has it. An omitted secret is kept, a null one cleared.
          type: object
      required:
        - kind
        - spec
      type: object
    ManifestOrigin:
      additionalProperties: false
      properties:
        appliedAt:
          format: date-time
          type: string
        appliedBy:
          type: string
        file:
          description: Empty for standard input.
          type: string
        repository:
          description: Empty for a file that is in no git repository.
          type: string
        revision:
          description: The revision that the file gave. A later one was made by other means.
          format: int64
          type: integer
      required:
        - revision
        - appliedBy
        - appliedAt
      type: object
    Me:
      additionalProperties: false
      properties:
        contacts:
          description: Whom to ask, for someone with no role.
          items:
            $ref: "#/components/schemas/AccessContact"
          type: array
        email:
          type: string
        groups:
          description: As the identity provider last gave them.
          items:
            type: string
          type: array
        groupsProblem:
          $ref: "#/components/schemas/Problem"
          description: Why the identity provider's answer gave no groups.
        name:
          type: string
        personId:
          type: string
        personal:
          description: The caller is a person, and not a script's token.
          type: boolean
        platformAdmin:
          type: boolean
        suspensions:
          description: One for each tenant in which the caller's role waits for the review of a restore.
          items:
            $ref: "#/components/schemas/Text"
          type: array
        tenants:
          items:
            $ref: "#/components/schemas/Membership"
          type: array
        tokenId:
          type: string
      required:
        - name
        - email
        - personId
        - personal
        - platformAdmin
        - groups
        - tenants
        - contacts
      type: object
    Member:
      additionalProperties: false
      properties:
        email:
          description: "Only for telling people apart: it grants nothing."
          type: string
        etag:
          description: For If-Match.
          type: string
        id:
          type: string
        name:
          type: string
        role:
          type: string
        signedInAt:
          format: date-time
          type: string
        suspended:
          description: It came from a backup, and does not count until it is given again, or kept on resuming.
          type: boolean
      required:
        - role
        - etag
        - id
        - name
        - email
      type: object
    Membership:
      additionalProperties: false
      properties:
        delegations:
          items:
            $ref: "#/components/schemas/DelegatedSubtree"
          type: array
        displayName:
          type: string
        name:
          type: string
        role:
          type: string
      required:
        - name
        - displayName
        - role
        - delegations
      type: object
    MoveInput:
      additionalProperties: false
      properties:
        confirm:
          description: The resource's name, if the plan destroys, replaces or stops something.
          maxLength: 63
          type: string
        digest:
          description: The plan's digest. A stale one is 409, as is none when drift would be overwritten.
          maxLength: 64
          type: string
        overrideFreeze:
          description: Deploy inside a freeze. It takes an admin, and a reason.
          type: boolean
        queue:
          description: A running leaf's path or short name.
          maxLength: 2048
          minLength: 1
          type: string
        reason:
          description: For the approver and the audit log. The owner of a killed job sees it too.
          maxLength: 2000
          type: string
      required:
        - queue
      type: object
    NewToken:
      additionalProperties: false
      properties:
        createdAt:
          format: date-time
          type: string
        createdBy:
          type: string
        endedAt:
          description: When its maker lost the role that it needs. It never works again.
          format: date-time
          type: string
        expiresAt:
          format: date-time
          type: string
        id:
          type: string
        lastUsedAt:
          description: To within a minute.
          format: date-time
          type: string
        name:
          type: string
        parentId:
          description: The script's token that made it, and with which it is revoked.
          type: string
        personId:
          description: Its maker. It may never do more than they may at the time.
          type: string
        personal:
          description: It stands for its maker on the command line.
          type: boolean
        resource:
          description: The one resource of an agent's token, as kind/name.
          type: string
        role:
          type: string
        stopsAt:
          description: The identity provider no longer vouches for its maker. From this time it is refused, until they sign in again.
          format: date-time
          type: string
        suspended:
          description: It came from a backup, and does not work unless an admin keeps it on resuming.
          type: boolean
        token:
          description: "Shown this once: only its hash is kept."
          type: string
      required:
        - token
        - id
        - name
        - role
        - personal
        - personId
        - createdBy
        - createdAt
      type: object
    NodeList:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/NodeView"
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
      required:
        - items
      type: object
    NodeView:
      additionalProperties: false
      properties:
        active:
          description: Its resources count towards its partition.
          type: boolean
        group:
          description: The vendor's instance group.
          type: string
        host:
          type: string
        label:
          type: string
        labelable:
          type: boolean
        liveLabel:
          description: Its partition on the cluster.
          type: string
        role:
          description: Master, Core or Task.
          type: string
        state:
          description: YARN's word, such as RUNNING or LOST.
          type: string
        total:
          $ref: "#/components/schemas/Resources"
      required:
        - label
        - host
        - state
        - active
        - liveLabel
        - total
        - labelable
      type: object
    Outcome:
      additionalProperties: false
      properties:
        guaranteed:
          $ref: "#/components/schemas/Resources"
        percent:
          description: Of what its parent is guaranteed.
          format: double
          type: number
      required:
        - percent
        - guaranteed
      type: object
    PageAuditEntry:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/AuditEntry"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageChangeSet:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ChangeSet"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageChannel:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Channel"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageConnection:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Connection"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageDelegation:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Delegation"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageDeployment:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Deployment"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageFreeze:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Freeze"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageGroupRole:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/GroupRole"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageHPCJob:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/HPCJob"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageMember:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Member"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PagePerson:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Person"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageQueueFinding:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/QueueFinding"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageResource:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Resource"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageRevision:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Revision"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageTenant:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Tenant"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageTimetable:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Timetable"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PageToken:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Token"
          type: array
        next:
          description: The cursor of the next page; absent on the last.
          type: string
      required:
        - items
      type: object
    PartitionImpact:
      additionalProperties: false
      properties:
        after:
          $ref: "#/components/schemas/Resources"
        before:
          $ref: "#/components/schemas/Resources"
        name:
          type: string
      required:
        - name
        - before
        - after
      type: object
    PartitionUsage:
      additionalProperties: false
      properties:
        guaranteed:
          $ref: "#/components/schemas/Amount"
          description: Root's is the whole partition.
        pending:
          $ref: "#/components/schemas/Amount"
          description: Asked for and not yet granted.
        used:
          $ref: "#/components/schemas/Amount"
        usedPercent:
          description: Of the queue's share; above 100 while it borrows.
          format: double
          type: number
      required:
        - used
        - pending
        - guaranteed
        - usedPercent
      type: object
    PartitionView:
      additionalProperties: false
      properties:
        name:
          type: string
        total:
          $ref: "#/components/schemas/Resources"
      required:
        - name
        - total
      type: object
    Person:
      additionalProperties: false
      properties:
        email:
          description: "Only for telling people apart: it grants nothing."
          type: string
        id:
          type: string
        name:
          type: string
        signedInAt:
          format: date-time
          type: string
      required:
        - id
        - name
        - email
      type: object
    PlacementRule:
      additionalProperties: false
      properties:
        create:
          description: Whether the queue may be made if it is not there. True by default.
          type:
            - boolean
            - "null"
        customPlacement:
          description: "For custom: a queue, in which a part may be %user, %primary_group, %secondary_group, %application, %specified or %default."
          type: string
        fallbackResult:
          description: What happens if there is no such queue. By default skip, to the next rule.
          enum:
            - skip
            - placeDefault
            - reject
          type: string
        matches:
          description: The name to look for. For users, * is everyone.
          type: string
        parentQueue:
          description: "For a policy that names the queue after the user, a group or the job: the queue above it."
          type: string
        policy:
          description: How the queue is chosen. custom takes it from customPlacement.
          enum:
            - custom
            - user
            - primaryGroup
            - secondaryGroup
            - primaryGroupUser
            - secondaryGroupUser
            - applicationName
            - specified
            - defaultQueue
            - setDefaultQueue
            - reject
          type: string
        type:
          description: "What the rule looks at: the job's user, any of that user's groups, or the job's name."
          enum:
            - user
            - group
            - application
          type: string
        value:
          description: "For setDefaultQueue: the default queue from this rule on."
          type: string
      required:
        - type
        - matches
        - policy
      type: object
    PlacementRuleList:
      additionalProperties: false
      properties:
        file:
          description: Set if the rules are in this file on the ResourceManager's host, which cannot be read from here.
          type: string
        format:
          description: "How they are written: legacy is queue-mappings, and json is mapping-rule-json."
          enum:
            - legacy
            - json
          type: string
        items:
          items:
            $ref: "#/components/schemas/PlacementRule"
          type: array
        jsonAvailable:
          description: Whether the cluster takes JSON rules. Without them a rule sends a user or a group to a queue, and has no other fall-back than placeDefault.
          type: boolean
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        override:
          description: Whether the rules also apply to a job that names its queue.
          type: boolean
        problems:
          description: What is wrong with the rules, on this cluster's release too.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        revision:
          description: Of the draft, for If-Match.
          format: int64
          type: integer
        targets:
          description: For each rule, its queue with any placeholders, as in root.people.%user. Empty for one that sends jobs nowhere.
          items:
            type: string
          type: array
      required:
        - revision
        - items
        - targets
        - override
        - format
        - jsonAvailable
        - problems
      type: object
    PlacementRulesInput:
      additionalProperties: true
      properties:
        items:
          description: In the order in which YARN is to try them.
          items:
            $ref: "#/components/schemas/PlacementRule"
          maxItems: 5000
          type: array
        override:
          description: Whether the rules also apply to a job that names its queue. Left out, it stays as it is.
          type: boolean
      required:
        - items
      type: object
    Plan:
      additionalProperties: false
      properties:
        approvers:
          description: If it needs approval, the groups that may give it. Absent, any operator may.
          items:
            type: string
          type: array
        changes:
          description: From live to the goal.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        cost:
          $ref: "#/components/schemas/Cost"
        deferred:
          description: Edits beneath open windows. They have no step, and reach the target when the windows close.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        digest:
          description: Send it with the deploy, to be sure that this is the plan that runs.
          type: string
        freezes:
          description: The freezes that refuse a deploy now, unless an admin overrides them.
          items:
            $ref: "#/components/schemas/FreezeInForce"
          type: array
        impact:
          description: The kind's own summary, such as the cores and memory that each queue gains.
        needsApproval:
          description: The tenant's policy asks for a second person.
          type: boolean
        needsConfirm:
          description: The deploy needs the resource's name as confirm.
          type: boolean
        problems:
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        provisional:
          description: The resource's parent is not deployed yet, so there was nothing to read. The real plan is made once it is.
          type: boolean
        revision:
          format: int64
          type: integer
        steps:
          items:
            $ref: "#/components/schemas/PlannedStep"
          type: array
        unmanaged:
          description: What the deploy leaves alone although the spec lacks it or says otherwise, such as ignored drift. from is the target's value.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        unverifiable:
          description: Paths that cannot be read back.
          items:
            type: string
          type: array
      required:
        - digest
        - revision
        - changes
        - steps
        - problems
        - unmanaged
        - unverifiable
        - needsConfirm
        - needsApproval
      type: object
    PlanRequest:
      additionalProperties: false
      properties:
        action:
          maxLength: 63
          type: string
        arguments:
          additionalProperties: {}
          description: The action's. GET /kinds has their schema.
          type: object
        connection:
          description: With spec. Needed for a new resource.
          maxLength: 63
          type: string
        destroy:
          type: boolean
        drain:
          $ref: "#/components/schemas/Drain"
          description: For YARN, what becomes of the jobs in the queues that the deploy stops. The digest covers it.
        externalId:
          description: With spec. Binds the resource to something that exists.
          maxLength: 256
          type: string
        parentSpec:
          additionalProperties: {}
          description: With spec. Stands in for the resource that it links to, if that does not exist yet.
          type: object
        restore:
          description: Instead of the draft, put the drift at these paths back.
          items:
            type: string
          maxItems: 50000
          type: array
        scope:
          description: all by default; for YARN also labels or queues.
          maxLength: 63
          type: string
        spec:
          additionalProperties: {}
          description: Stands in for the draft, also of a resource that does not exist yet. Nothing is saved. Once it is, a deploy accepts the digest.
          type: object
        subtree:
          description: Only this queue and those beneath it. For a delegate, only those beneath it.
          maxLength: 2048
          type: string
      type: object
    PlannedStep:
      additionalProperties: false
      properties:
        action:
          description: Stable name of what the step does.
          type: string
        destructive:
          description: It destroys, replaces or stops something.
          type: boolean
        irreversible:
          description: A rollback cannot undo it.
          type: boolean
        summary:
          $ref: "#/components/schemas/Text"
      required:
        - action
        - summary
      type: object
    Policy:
      additionalProperties: false
      properties:
        approval:
          $ref: "#/components/schemas/ApprovalPolicy"
        approvalFor:
          description: The first of these that names a resource takes the place of approval for it.
          items:
            $ref: "#/components/schemas/ResourcePolicy"
          maxItems: 100
          type: array
        lifetime:
          $ref: "#/components/schemas/Lifetime"
          description: For Tensorboards. Zero means no limit.
      type: object
    Preemption:
      additionalProperties: false
      properties:
        enabled:
          description: In the draft.
          type: boolean
        live:
          description: On the cluster. Absent if that is not known.
          type: boolean
        observeOnly:
          description: The policy is set to kill nothing.
          type: boolean
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        spared:
          description: The leaves that disable_preemption spares, their own or an ancestor's.
          items:
            type: string
          type: array
      required:
        - enabled
        - observeOnly
        - spared
      type: object
    PreemptionInput:
      additionalProperties: false
      properties:
        enabled:
          type: boolean
      required:
        - enabled
      type: object
    Prerequisite:
      additionalProperties: false
      properties:
        args:
          additionalProperties:
            type: string
          description: The values that the message mentions.
          type: object
        code:
          description: Stable across releases and languages.
          type: string
        message:
          description: Follows Accept-Language.
          type: string
        met:
          type: boolean
      required:
        - met
        - code
        - message
      type: object
    Problem:
      additionalProperties: false
      properties:
        args:
          additionalProperties:
            type: string
          description: The values that the message mentions.
          type: object
        code:
          description: Stable across releases and languages.
          type: string
        line:
          description: The line of the file that was read.
          format: int64
          type: integer
        message:
          description: Follows Accept-Language.
          type: string
        path:
          description: The field concerned, or empty for the whole.
          type: string
        providerCode:
          description: The provider's own error code.
          type: string
        providerRequestId:
          description: The provider's ID for the failed call.
          type: string
        severity:
          enum:
            - error
            - warning
          type: string
      required:
        - severity
        - path
        - code
        - message
      type: object
    Proposal:
      additionalProperties: false
      properties:
        replay:
          $ref: "#/components/schemas/Replay"
        resource:
          $ref: "#/components/schemas/Resource"
        shares:
          description: Empty if no better ones were found. The draft is then as it was.
          items:
            $ref: "#/components/schemas/ProposedShare"
          type: array
      required:
        - shares
        - resource
        - replay
      type: object
    ProposalRequest:
      additionalProperties: false
      properties:
        maxExtraShortMinutes:
          description: How many more minutes any queue may be short. None by default.
          format: int64
          maximum: 100000
          minimum: 0
          type: integer
        maxLossPercent:
          description: How much of the memory that it would have got any queue may lose. None by default.
          format: double
          maximum: 100
          minimum: 0
          type: number
        since:
          description: A week before until by default. Minutes are kept for two weeks.
          format: date-time
          type: string
        subtree:
          description: Change only the shares of the queues beneath this one.
          maxLength: 2048
          type: string
        until:
          description: Now by default.
          format: date-time
          type: string
      type: object
    ProposedShare:
      additionalProperties: false
      properties:
        from:
          description: In the draft.
          type: string
        partition:
          type: string
        queue:
          type: string
        to:
          type: string
      required:
        - queue
        - partition
        - from
        - to
      type: object
    PullRequest:
      additionalProperties: false
      properties:
        confirm:
          description: The resource's name, if something would be lost.
          maxLength: 63
          type: string
        connection:
          description: Needed if the resource does not exist yet.
          maxLength: 63
          type: string
        externalId:
          description: The provider's ID of what to adopt.
          maxLength: 256
          type: string
        scope:
          description: all by default; for YARN also labels or queues.
          maxLength: 63
          type: string
      type: object
    Queue:
      additionalProperties: false
      properties:
        administer:
          $ref: "#/components/schemas/ACL"
          description: Who may administer the queue, and so submit too.
        defaultLabel:
          description: The label of jobs that name none. Empty cancels an inherited one.
          type:
            - string
            - "null"
        labels:
          description: Accessible labels. Absent inherits, empty is none, * is all.
          items:
            type: string
          type: array
        path:
          description: From root, as in root.ml.
          type: string
        properties:
          additionalProperties:
            type: string
          description: The queue's other keys, without its prefix.
          type: object
        shares:
          additionalProperties:
            $ref: "#/components/schemas/Share"
          description: "By partition: DEFAULT_PARTITION or a label."
          type: object
        state:
          type: string
        submit:
          $ref: "#/components/schemas/ACL"
          description: Who may submit jobs.
      required:
        - path
      type: object
    QueueAccess:
      additionalProperties: false
      properties:
        everyone:
          type: boolean
        groups:
          items:
            type: string
          type: array
        openedBy:
          description: The highest queue that lets everyone in.
          type: string
        users:
          items:
            type: string
          type: array
      required:
        - everyone
        - users
        - groups
      type: object
    QueueFinding:
      additionalProperties: false
      properties:
        cluster:
          type: string
        guaranteed:
          $ref: "#/components/schemas/Amount"
          description: On average. A user has none.
        leaf:
          type: boolean
        minutes:
          description: In how many the queue was sampled. The averages are over these, and gaps count for nothing.
          format: int64
          type: integer
        partition:
          type: string
        pending:
          $ref: "#/components/schemas/Amount"
          description: On average. Not known by user.
        queue:
          type: string
        simulated:
          description: It rests on a history that was made up.
          type: boolean
        summary:
          $ref: "#/components/schemas/Text"
        used:
          $ref: "#/components/schemas/Amount"
          description: On average.
        usedHours:
          $ref: "#/components/schemas/Amount"
          description: Core-hours, megabyte-hours and so on.
        user:
          description: Absent for the queue as a whole.
          type: string
        verdict:
          description: starved, over the last day, or idle, over the last week.
          type: string
        waitingMinutes:
          description: For how many of them something was pending. Not known by user.
          format: int64
          type: integer
      required:
        - verdict
        - summary
        - cluster
        - simulated
        - queue
        - partition
        - leaf
        - minutes
        - waitingMinutes
        - used
        - pending
        - guaranteed
        - usedHours
      type: object
    QueueImpact:
      additionalProperties: false
      properties:
        after:
          $ref: "#/components/schemas/Resources"
        before:
          $ref: "#/components/schemas/Resources"
        partition:
          type: string
        path:
          type: string
      required:
        - path
        - partition
        - before
        - after
      type: object
    QueueInput:
      additionalProperties: false
      properties:
        administer:
          $ref: "#/components/schemas/ACL"
          description: Who may administer the queue, and so submit too.
        defaultLabel:
          description: The label of jobs that name none. Empty cancels an inherited one.
          type:
            - string
            - "null"
        labels:
          description: Accessible labels. Absent inherits, empty is none, * is all.
          items:
            type: string
          type: array
        path:
          description: "Ignored: the route names the queue."
          type: string
        properties:
          additionalProperties:
            oneOf:
              - type: string
              - type: number
          description: The queue's other keys, without its prefix.
          type: object
        sentGroups:
          description: The groups whose jobs a placement rule is to send here. Left out, the rules stay as they are.
          items:
            type: string
          maxItems: 100
          type: array
        shares:
          additionalProperties:
            $ref: "#/components/schemas/ShareInput"
          description: "By partition: DEFAULT_PARTITION or a label."
          type: object
        siblings:
          additionalProperties:
            additionalProperties:
              $ref: "#/components/schemas/ShareInput"
            type: object
          description: By queue path, then by partition. An empty share removes one; those left out stay.
          type: object
        state:
          type: string
        submit:
          $ref: "#/components/schemas/ACL"
          description: Who may submit jobs.
      type: object
    QueueList:
      additionalProperties: false
      properties:
        deleted:
          description: Queues whose deletion is not yet deployed.
          items:
            type: string
          type: array
        items:
          items:
            $ref: "#/components/schemas/QueueView"
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        partition:
          description: The one partition whose shares the items have. Absent if they have all.
          type: string
        partitions:
          items:
            $ref: "#/components/schemas/PartitionView"
          type: array
        preemption:
          description: Whether preemption is on.
          type: boolean
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        shortNames:
          description: This Hadoop release finds a job's queue only by its short name, not by its path.
          type: boolean
      required:
        - partitions
        - items
        - deleted
        - preemption
        - shortNames
      type: object
    QueueReply:
      additionalProperties: false
      properties:
        access:
          $ref: "#/components/schemas/QueueAccess"
        config:
          $ref: "#/components/schemas/Queue"
          description: As written.
        creates:
          description: Set for a queue that makes sub-queues as jobs arrive.
          enum:
            - legacy
            - flexible
          type: string
        defaultLabel:
          type: string
        dynamic:
          description: Set for a queue that YARN has made. It is in no spec and cannot be edited; config is what its templates give it.
          enum:
            - legacy
            - flexible
          type: string
        firstChildShares:
          additionalProperties:
            $ref: "#/components/schemas/Share"
          description: "Of a leaf, by partition: the shares with which its first sub-queue would have all that it has."
          type: object
        labels:
          description: The labels that it may use; * is all.
          items:
            type: string
          type: array
        leaf:
          type: boolean
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        parent:
          description: Empty for root.
          type: string
        partitions:
          additionalProperties:
            $ref: "#/components/schemas/ShareView"
          description: DEFAULT_PARTITION, and each label that the queue names or has settings for.
          type: object
        path:
          type: string
        pending:
          description: "What deploying would do to it: create or update."
          type: string
        preemptable:
          description: Preemption is on, and disable_preemption does not spare the queue.
          type: boolean
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
        sentGroups:
          description: The groups whose jobs a placement rule of their own sends here.
          items:
            type: string
          type: array
        state:
          description: STOPPED if the queue or an ancestor is, else RUNNING.
          type: string
        warnings:
          description: Those that depend on the cluster's size. The rest are the resource's problems.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
      required:
        - path
        - parent
        - leaf
        - config
        - state
        - labels
        - defaultLabel
        - preemptable
        - access
        - partitions
        - warnings
      type: object
    QueueUsage:
      additionalProperties: false
      properties:
        dynamic:
          description: YARN made it by itself.
          type: boolean
        partitions:
          additionalProperties:
            $ref: "#/components/schemas/PartitionUsage"
          type: object
        path:
          type: string
        runningJobs:
          format: int64
          type: integer
        state:
          description: RUNNING, DRAINING or STOPPED.
          type: string
        waitingJobs:
          description: Accepted, but not yet allowed to start. Jobs that max-parallel-apps holds are among them.
          format: int64
          type: integer
      required:
        - path
        - state
        - dynamic
        - runningJobs
        - waitingJobs
        - partitions
      type: object
    QueueView:
      additionalProperties: false
      properties:
        access:
          $ref: "#/components/schemas/QueueAccess"
        config:
          $ref: "#/components/schemas/Queue"
          description: As written.
        creates:
          description: Set for a queue that makes sub-queues as jobs arrive.
          enum:
            - legacy
            - flexible
          type: string
        defaultLabel:
          type: string
        dynamic:
          description: Set for a queue that YARN has made. It is in no spec and cannot be edited; config is what its templates give it.
          enum:
            - legacy
            - flexible
          type: string
        firstChildShares:
          additionalProperties:
            $ref: "#/components/schemas/Share"
          description: "Of a leaf, by partition: the shares with which its first sub-queue would have all that it has."
          type: object
        labels:
          description: The labels that it may use; * is all.
          items:
            type: string
          type: array
        leaf:
          type: boolean
        parent:
          description: Empty for root.
          type: string
        partitions:
          additionalProperties:
            $ref: "#/components/schemas/ShareView"
          description: DEFAULT_PARTITION, and each label that the queue names or has settings for.
          type: object
        path:
          type: string
        pending:
          description: "What deploying would do to it: create or update."
          type: string
        preemptable:
          description: Preemption is on, and disable_preemption does not spare the queue.
          type: boolean
        sentGroups:
          description: The groups whose jobs a placement rule of their own sends here.
          items:
            type: string
          type: array
        state:
          description: STOPPED if the queue or an ancestor is, else RUNNING.
          type: string
        warnings:
          description: Those that depend on the cluster's size. The rest are the resource's problems.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
      required:
        - path
        - parent
        - leaf
        - config
        - state
        - labels
        - defaultLabel
        - preemptable
        - access
        - partitions
        - warnings
      type: object
    RenameInput:
      additionalProperties: false
      properties:
        name:
          description: The last part of the new path. The parent stays the same.
          maxLength: 255
          minLength: 1
          type: string
      required:
        - name
      type: object
    Replay:
      additionalProperties: false
      properties:
        assumptions:
          items:
            $ref: "#/components/schemas/Text"
          type: array
        gapMinutes:
          description: Those that are not, and count neither as short nor in an average.
          format: int64
          type: integer
        items:
          description: The leaf queues, by path and partition.
          items:
            $ref: "#/components/schemas/ReplayedQueue"
          type: array
        minutes:
          description: Those that are on record. Without any there are no items.
          format: int64
          type: integer
        notes:
          description: What is peculiar to this replay, such as demand that is left out.
          items:
            $ref: "#/components/schemas/Text"
          type: array
        shortMinutesAfter:
          format: int64
          type: integer
        shortMinutesBefore:
          description: The sum over all items.
          format: int64
          type: integer
        simulated:
          description: The history was made up.
          type: boolean
        since:
          format: date-time
          type: string
        until:
          format: date-time
          type: string
      required:
        - since
        - until
        - minutes
        - gapMinutes
        - simulated
        - items
        - shortMinutesBefore
        - shortMinutesAfter
        - assumptions
        - notes
      type: object
    ReplayRequest:
      additionalProperties: false
      properties:
        deployment:
          description: Instead of the draft, what this deployment was asked to do.
          format: uuid
          type: string
        restore:
          items:
            type: string
          maxItems: 1000
          type: array
        scope:
          description: As for a plan, like subtree and restore.
          maxLength: 63
          type: string
        since:
          description: A week before until by default. Minutes are kept for two weeks.
          format: date-time
          type: string
        spec:
          additionalProperties: {}
          description: Stands in for the draft. Nothing is saved.
          type: object
        subtree:
          maxLength: 2048
          type: string
        until:
          description: Now by default.
          format: date-time
          type: string
      type: object
    ReplayedQueue:
      additionalProperties: false
      properties:
        after:
          $ref: "#/components/schemas/Amount"
        before:
          $ref: "#/components/schemas/Amount"
          description: What the cluster's present configuration would have granted.
        demand:
          $ref: "#/components/schemas/Amount"
          description: What its jobs held and were waiting for.
        fate:
          description: What the change does to the queue. The demand of one that is removed gets nothing; that of one that is split or merged stays in its subtree.
          enum:
            - added
            - removed
            - split
            - merged
          type: string
        movesTo:
          description: The partition that this demand would ask for, if the queue's default label changes.
          type: string
        partition:
          type: string
        queue:
          type: string
        renamedTo:
          description: Its path after the change, if it or a queue above it is renamed. Its demand is taken to follow.
          type: string
        shortMinutesAfter:
          format: int64
          type: integer
        shortMinutesBefore:
          description: The minutes in which it would have got less than 99% of its demand.
          format: int64
          type: integer
      required:
        - queue
        - partition
        - demand
        - before
        - after
        - shortMinutesBefore
        - shortMinutesAfter
      type: object
    Resource:
      additionalProperties: false
      properties:
        connection:
          type: string
        createdAt:
          format: date-time
          type: string
        createdBy:
          type: string
        dependsOn:
          description: Resources, as kind/name, that must be deployed first.
          items:
            type: string
          type: array
        externalId:
          description: The provider's own ID for the target.
          type: string
        id:
          type: string
        kind:
          type: string
        manifest:
          $ref: "#/components/schemas/ManifestOrigin"
          description: The file that it was last applied from.
        name:
          type: string
        outputs:
          additionalProperties:
            type: string
          type: object
        problems:
          description: What is wrong with the draft.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        revision:
          description: The draft's number, which is also the ETag.
          format: int64
          type: integer
        secrets:
          description: The secret fields that are set.
          items:
            type: string
          type: array
        spec:
          additionalProperties: {}
          description: The draft, without its secrets.
          type: object
        status:
          $ref: "#/components/schemas/Status"
        updatedAt:
          format: date-time
          type: string
      required:
        - id
        - kind
        - name
        - connection
        - revision
        - spec
        - secrets
        - status
        - outputs
        - problems
        - createdBy
        - createdAt
        - updatedAt
      type: object
    ResourceInput:
      additionalProperties: false
      properties:
        connection:
          description: Needed for a new resource.
          maxLength: 63
          type: string
        externalId:
          description: Binds the resource to something that exists.
          maxLength: 256
          type: string
        note:
          maxLength: 2000
          type: string
        spec:
          additionalProperties: {}
          description: "By kind: see the schemas whose names end in Spec. An omitted secret is kept, a null one cleared."
          type: object
      required:
        - spec
      type: object
    ResourcePolicy:
      additionalProperties: false
      properties:
        aboveHourlyCost:
          description: Those whose hourly price at full scale can be above this, in the account's currency, or unknown.
          pattern: ^[0-9]{1,12}(\.[0-9]{1,6})?$
          type: string
        aboveLossPercent:
          description: A cut by more than this part is destructive. By default, 25.
          format: int64
          maximum: 99
          minimum: 0
          type: integer
        all:
          description: Every deployment.
          type: boolean
        approvers:
          description: The identity provider's groups whose operators may approve. By default, any operator may.
          items:
            type: string
          maxItems: 50
          type: array
        destructive:
          description: Those that destroy, replace or stop something, take access away, or cut a queue's guarantee or limit by much.
          type: boolean
        resources:
          description: KIND/NAME or connections/NAME, with * for any text.
          items:
            type: string
          maxItems: 200
          minItems: 1
          type: array
      required:
        - resources
      type: object
    Resources:
      additionalProperties: false
      properties:
        cores:
          format: double
          type: number
        memoryMB:
          format: double
          type: number
        other:
          additionalProperties:
            format: double
            type: number
          description: By resource type, such as yarn.io/gpu, where the cluster has more types.
          type: object
      required:
        - cores
        - memoryMB
      type: object
    RestoreReview:
      additionalProperties: false
      properties:
        channels:
          description: Suspended, since any of them may have been deleted after the backup.
          items:
            $ref: "#/components/schemas/RestoredChannel"
          type: array
        connections:
          description: The watch reads through them again from the first review on.
          items:
            $ref: "#/components/schemas/RestoredConnection"
          type: array
        deployments:
          description: Open in the backup. On resuming, one that was under way is cancelled and undone.
          items:
            $ref: "#/components/schemas/Deployment"
          type: array
        digest:
          description: Send it to resume.
          type: string
        resources:
          description: Those that differ from their targets now, or could not be read.
          items:
            $ref: "#/components/schemas/RestoredResource"
          type: array
        roles:
          description: Suspended, since any of them may have been taken away after the backup.
          items:
            $ref: "#/components/schemas/RestoredRole"
          type: array
        timetables:
          description: They run again after resuming.
          items:
            $ref: "#/components/schemas/Timetable"
          type: array
        tokens:
          description: Suspended, since any of them may have been revoked after the backup.
          items:
            $ref: "#/components/schemas/Token"
          type: array
      required:
        - digest
        - resources
        - deployments
        - timetables
        - tokens
        - roles
        - channels
        - connections
      type: object
    RestoreStatus:
      additionalProperties: false
      properties:
        backupMadeAt:
          format: date-time
          type: string
        paused:
          description: Repair, timetables, and the backup's open deployments, roles, tokens and channels wait for an admin to resume.
          type: boolean
        restoredAt:
          format: date-time
          type: string
      required:
        - paused
      type: object
    RestoredChannel:
      additionalProperties: false
      properties:
        id:
          type: string
        name:
          type: string
        to:
          description: For email, the recipients.
          items:
            type: string
          type: array
        type:
          type: string
      required:
        - id
        - name
        - type
      type: object
    RestoredConnection:
      additionalProperties: false
      properties:
        name:
          type: string
        type:
          type: string
      required:
        - name
        - type
      type: object
    RestoredResource:
      additionalProperties: false
      properties:
        drift:
          items:
            $ref: "#/components/schemas/DriftedField"
          type: array
        kind:
          type: string
        missing:
          description: The target is gone.
          type: boolean
        name:
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the target could not be compared.
        repair:
          description: Automatic repair is on. Resuming lets it put the backup's values back, or with readError switches it off.
          type: boolean
      required:
        - kind
        - name
        - repair
        - missing
        - drift
      type: object
    RestoredRole:
      additionalProperties: false
      properties:
        group:
          type: boolean
        holder:
          type: string
        id:
          type: string
        resource:
          description: Of a delegation, as kind/name.
          type: string
        role:
          type: string
        subtree:
          type: string
      required:
        - id
        - holder
        - group
      type: object
    ResumeRequest:
      additionalProperties: false
      properties:
        digest:
          description: Of the review that was seen. If a new review would differ, the answer is 409.
          maxLength: 64
          minLength: 1
          type: string
        keepChannels:
          description: The suspended channels that are to send again. The others are deleted.
          items:
            type: string
          maxItems: 10000
          type: array
        keepRoles:
          description: The suspended roles and delegations that are to count again. The others are removed.
          items:
            type: string
          maxItems: 10000
          type: array
        keepTokens:
          description: The suspended tokens that are to work again. The others are revoked.
          items:
            type: string
          maxItems: 10000
          type: array
      required:
        - digest
      type: object
    Revision:
      additionalProperties: false
      properties:
        author:
          type: string
        createdAt:
          format: date-time
          type: string
        deployed:
          description: It is the latest revision that is applied as a whole.
          type: boolean
        note:
          type: string
        revision:
          format: int64
          type: integer
        source:
          description: save, apply, pull, import, rollback, drift, patch (a timetable or an extension) or system.
          type: string
        spec:
          additionalProperties: {}
          description: Absent from lists.
          type: object
      required:
        - revision
        - source
        - author
        - note
        - createdAt
      type: object
    RoleInput:
      additionalProperties: false
      properties:
        role:
          enum:
            - viewer
            - editor
            - operator
            - admin
          type: string
      required:
        - role
      type: object
    RollbackRequest:
      additionalProperties: false
      properties:
        note:
          maxLength: 2000
          type: string
        revision:
          format: int64
          minimum: 1
          type: integer
      required:
        - revision
      type: object
    RuleList:
      additionalProperties: false
      properties:
        file:
          description: Set if the rules are in this file on the ResourceManager's host, which cannot be read from here.
          type: string
        format:
          description: "How they are written: legacy is queue-mappings, and json is mapping-rule-json."
          enum:
            - legacy
            - json
          type: string
        items:
          items:
            $ref: "#/components/schemas/PlacementRule"
          type: array
        jsonAvailable:
          description: Whether the cluster takes JSON rules. Without them a rule sends a user or a group to a queue, and has no other fall-back than placeDefault.
          type: boolean
        override:
          description: Whether the rules also apply to a job that names its queue.
          type: boolean
        problems:
          description: What is wrong with the rules, on this cluster's release too.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        targets:
          description: For each rule, its queue with any placeholders, as in root.people.%user. Empty for one that sends jobs nowhere.
          items:
            type: string
          type: array
      required:
        - items
        - targets
        - override
        - format
        - jsonAvailable
        - problems
      type: object
    RulesEdited:
      additionalProperties: false
      properties:
        connection:
          type: string
        createdAt:
          format: date-time
          type: string
        createdBy:
          type: string
        dependsOn:
          description: Resources, as kind/name, that must be deployed first.
          items:
            type: string
          type: array
        externalId:
          description: The provider's own ID for the target.
          type: string
        id:
          type: string
        items:
          items:
            $ref: "#/components/schemas/PlacementRule"
          type: array
        kind:
          type: string
        manifest:
          $ref: "#/components/schemas/ManifestOrigin"
          description: The file that it was last applied from.
        name:
          type: string
        outputs:
          additionalProperties:
            type: string
          type: object
        problems:
          description: What is wrong with the draft.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        revision:
          description: The draft's number, which is also the ETag.
          format: int64
          type: integer
        rules:
          $ref: "#/components/schemas/RuleList"
          description: As GET would give them.
        secrets:
          description: The secret fields that are set.
          items:
            type: string
          type: array
        spec:
          additionalProperties: {}
          description: The draft, without its secrets.
          type: object
        status:
          $ref: "#/components/schemas/Status"
        updatedAt:
          format: date-time
          type: string
      required:
        - items
        - rules
        - id
        - kind
        - name
        - connection
        - revision
        - spec
        - secrets
        - status
        - outputs
        - problems
        - createdBy
        - createdAt
        - updatedAt
      type: object
    RunningCost:
      additionalProperties: false
      properties:
        assumptions:
          items:
            $ref: "#/components/schemas/Text"
          type: array
        currency:
          type: string
        hourly:
          description: The manager, the addon's machines and every compute node, in decimal text.
          type: string
        known:
          type: boolean
        reason:
          $ref: "#/components/schemas/Text"
          description: Why the price is unknown.
      required:
        - known
      type: object
    ScalingPreview:
      additionalProperties: false
      properties:
        effective:
          $ref: "#/components/schemas/EffectiveScaling"
          description: Absent if there is no such cluster.
        hopeless:
          description: It has an error that no deploy of the cluster would mend.
          type: boolean
        problems:
          description: Those that its plan would have.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
      required:
        - problems
        - hopeless
      type: object
    SchedulerInput:
      additionalProperties: false
      properties:
        scheduler:
          enum:
            - capacity
            - fair
          type: string
      required:
        - scheduler
      type: object
    SchedulerUsage:
      additionalProperties: false
      properties:
        fairQueues:
          description: The Fair Scheduler's, which are read-only.
          items:
            $ref: "#/components/schemas/FairQueueUsage"
          type: array
        queues:
          description: The Capacity Scheduler's, with those that YARN made by itself.
          items:
            $ref: "#/components/schemas/QueueUsage"
          type: array
        scheduler:
          description: capacity, fair or fifo.
          type: string
      required:
        - scheduler
        - queues
        - fairQueues
      type: object
    SettingGroup:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SettingView"
          type: array
        name:
          type: string
        title:
          description: Follows Accept-Language.
          type: string
      required:
        - name
        - title
        - items
      type: object
    SettingList:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SettingGroup"
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
      required:
        - items
      type: object
    SettingView:
      additionalProperties: false
      properties:
        choices:
          description: All the values of a choice, and Hadoop's own of a class.
          items:
            type: string
          type: array
        effective:
          description: After inheritance and defaults. Absent if there is none, or it cannot be told.
          type: string
        from:
          description: The ancestor that it is inherited from, or the setting that it is derived from.
          type: string
        help:
          description: Follows Accept-Language.
          type: string
        key:
          description: "As properties name it: without the prefix for a queue, and in full for the scheduler."
          type: string
        needs:
          description: The Hadoop release that it needs, if the cluster's lacks it.
          type: string
        path:
          description: Where problems and changes name it.
          type: string
        pattern:
          description: The key has a part in braces to fill in, and no value. Each key that fits it is an item of its own.
          type: boolean
        range:
          description: The numbers that make sense, for a person to read.
          type: string
        restart:
          description: A change needs a ResourceManager restart.
          type: boolean
        source:
          description: Where the effective value comes from. site is yarn-site.xml.
          enum:
            - own
            - parent
            - scheduler
            - site
            - derived
            - default
          type: string
        title:
          description: Follows Accept-Language.
          type: string
        type:
          description: boolean, integer, long, number, choice or class, or a form of text.
          type: string
        value:
          description: As written here.
          type: string
      required:
        - key
        - path
        - title
        - help
        - type
      type: object
    SettingsInput:
      additionalProperties: false
      properties:
        properties:
          additionalProperties:
            oneOf:
              - type: string
              - type: number
          description: By full name. An empty value removes a key; those left out stay.
          maxProperties: 1000
          type: object
      required:
        - properties
      type: object
    Share:
      additionalProperties: false
      properties:
        capacity:
          description: "The guaranteed share: 40, 2w or [memory=4096,vcores=4]."
          type: string
        maximum:
          description: The most that the queue may borrow up to.
          type: string
      type: object
    ShareInput:
      additionalProperties: false
      properties:
        capacity:
          description: "The guaranteed share: 40, 2w or [memory=4096,vcores=4]."
          oneOf:
            - type: string
            - type: number
        maximum:
          description: The most that the queue may borrow up to.
          oneOf:
            - type: string
            - type: number
      type: object
    ShareRequest:
      additionalProperties: false
      properties:
        seconds:
          description: How long the link works; an hour by default.
          format: int64
          maximum: 604800
          minimum: 1
          type: integer
      type: object
    ShareTotal:
      additionalProperties: false
      properties:
        asked:
          $ref: "#/components/schemas/Resources"
          description: The sum of the amounts.
        available:
          $ref: "#/components/schemas/Resources"
          description: What the parent has for those amounts.
        fitted:
          additionalProperties:
            type: string
          description: "By queue path: shares, in today's proportions, that would make the total 100 and take none above its maximum. A queue that is being saved keeps its own. Absent if the total is 100, or cannot be made so. Amounts are fitted only if they exceed the parent."
          type: object
        mode:
          description: Absent for percentages.
          enum:
            - weight
            - absolute
          type: string
        obstacle:
          $ref: "#/components/schemas/Text"
          description: Why there are no fitted shares, if the queues' maximums are the reason.
        partition:
          type: string
        percent:
          description: How much of the parent is given out. Of amounts, in the type that is scarcest.
          format: double
          type: number
        valid:
          description: YARN takes this total.
          type: boolean
        weight:
          description: The sum of the weights.
          format: double
          type: number
      required:
        - partition
        - percent
        - valid
      type: object
    ShareView:
      additionalProperties: false
      properties:
        absolute:
          description: The guaranteed percentage of the whole partition.
          format: double
          type: number
        absoluteMaximum:
          format: double
          type: number
        accessible:
          type: boolean
        amLimitMB:
          description: A leaf's guaranteed memory for ApplicationMasters.
          format: double
          type: number
        capacity:
          description: As written.
          type: string
        guaranteed:
          $ref: "#/components/schemas/Resources"
        limit:
          $ref: "#/components/schemas/Resources"
        maximum:
          description: As written.
          type: string
        mode:
          description: percent, weight, absolute, vector, unknown or invalid.
          type: string
      required:
        - accessible
        - capacity
        - maximum
        - mode
      type: object
    SharedLink:
      additionalProperties: false
      properties:
        expiresAt:
          format: date-time
          type: string
        url:
          type: string
      required:
        - url
        - expiresAt
      type: object
    SharesInput:
      additionalProperties: false
      properties:
        shares:
          additionalProperties:
            additionalProperties:
              $ref: "#/components/schemas/ShareInput"
            type: object
          description: By queue path, then by partition. An empty share removes one; those left out stay.
          type: object
      required:
        - shares
      type: object
    SiblingsInput:
      additionalProperties: false
      properties:
        siblings:
          additionalProperties:
            additionalProperties:
              $ref: "#/components/schemas/ShareInput"
            type: object
          description: By queue path, then by partition. An empty share removes one; those left out stay.
          type: object
      type: object
    SignInInput:
      additionalProperties: false
      properties:
        token:
          minLength: 1
          type: string
      required:
        - token
      type: object
    SignInMethods:
      additionalProperties: false
      properties:
        demo:
          type: boolean
        simulated:
          description: Single sign-on leads to the demo's simulated identity provider.
          type: boolean
        singleSignOn:
          type: boolean
      required:
        - singleSignOn
        - simulated
        - demo
      type: object
    SimulatedMinute:
      additionalProperties: false
      properties:
        minute:
          format: int64
          type: integer
        running:
          format: int64
          type: integer
        starting:
          format: int64
          type: integer
        wanted:
          format: int64
          type: integer
      required:
        - minute
        - wanted
        - running
        - starting
      type: object
    Simulation:
      additionalProperties: false
      properties:
        nodeMinutes:
          description: Minutes paid for, over all nodes.
          format: int64
          type: integer
        points:
          items:
            $ref: "#/components/schemas/SimulatedMinute"
          type: array
        queue:
          type: string
        queues:
          description: Every queue that can be simulated.
          items:
            type: string
          type: array
        waitingMinutes:
          description: Minutes in which jobs wanted more nodes than were running.
          format: int64
          type: integer
      required:
        - points
        - nodeMinutes
        - waitingMinutes
      type: object
    SimulationRequest:
      additionalProperties: false
      properties:
        connection:
          description: By default that resource's, or the linked cluster's.
          maxLength: 63
          type: string
        load:
          description: How many nodes the jobs want, from each minute on.
          items:
            $ref: "#/components/schemas/LoadChange"
          maxItems: 200
          type: array
        minutes:
          default: 120
          description: How long to simulate.
          format: int64
          maximum: 2880
          minimum: 1
          type: integer
        name:
          description: The config resource that the spec is an edit of.
          maxLength: 63
          type: string
        queue:
          description: The queue whose settings apply. The first one by default.
          maxLength: 128
          type: string
        spec:
          additionalProperties: {}
          description: An autoscale config, saved or not.
          type: object
        startMinutes:
          description: How long a new node takes to start; 3 by default.
          format: int64
          maximum: 120
          minimum: 0
          type: integer
      required:
        - spec
        - load
      type: object
    Skipped:
      additionalProperties: false
      properties:
        condition:
          description: The condition that is false, for a resource that would otherwise be imported.
          type: string
        name:
          type: string
        type:
          type: string
      required:
        - name
        - type
      type: object
    Snapshot:
      additionalProperties: false
      properties:
        applied:
          additionalProperties: {}
          description: What was last verified on the target. Absent before the first deploy or pull.
          type: object
        drift:
          items:
            $ref: "#/components/schemas/DriftedField"
          type: array
        driftSettings:
          $ref: "#/components/schemas/DriftSettings"
        driftSettingsEtag:
          description: For If-Match, when saving the drift settings.
          type: string
        live:
          $ref: "#/components/schemas/Live"
          description: The last good read; status.observedAt says when.
        pending:
          description: From applied to the draft.
          items:
            $ref: "#/components/schemas/Change"
          type: array
        resource:
          $ref: "#/components/schemas/Resource"
      required:
        - resource
        - live
        - pending
        - drift
        - driftSettings
        - driftSettingsEtag
      type: object
    Span:
      additionalProperties: false
      properties:
        from:
          format: date-time
          type: string
        until:
          format: date-time
          type: string
      required:
        - until
      type: object
    Status:
      additionalProperties: false
      properties:
        activeDeployment:
          $ref: "#/components/schemas/DeploymentRef"
        deployedRevision:
          description: The latest revision that is applied as a whole. Absent if none is, as after a deploy of one scope.
          format: int64
          type: integer
        drift:
          description: unknown, none or drifted.
          type: string
        endsAt:
          description: When the target stops by itself.
          format: date-time
          type: string
        existence:
          description: notCreated, present or missing. A target is notCreated until the deployment that makes it has ended.
          type: string
        lastDeployment:
          $ref: "#/components/schemas/DeploymentRef"
        observedAt:
          description: The time of the last good read.
          format: date-time
          type: string
        pending:
          description: The scopes in which the draft is not deployed.
          items:
            type: string
          type: array
        providerCreatedAt:
          description: When the provider made the target, where it says.
          format: date-time
          type: string
        providerState:
          type: string
        reachable:
          description: False when the latest read failed.
          type: boolean
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed.
        repairPaused:
          description: Why drift repair is switched on but holds back, as of the last round of the watch.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        summary:
          additionalProperties: {}
          description: The kind's few main values at the last good read, such as the queues that grow.
          type: object
        unverifiable:
          description: Paths that the provider does not report.
          items:
            type: string
          type: array
        windows:
          description: The windows whose values are on the target now, over what is applied.
          items:
            $ref: "#/components/schemas/Window"
          type: array
        windowsWaiting:
          description: Why a window has not opened or closed yet. It is tried again by itself.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
      required:
        - existence
        - pending
        - drift
        - unverifiable
        - reachable
      type: object
    StoppedQueue:
      additionalProperties: false
      properties:
        jobCount:
          description: Of its unfinished jobs.
          format: int64
          type: integer
        jobs:
          description: The oldest of them, up to 100.
          items:
            $ref: "#/components/schemas/JobSummary"
          type: array
        path:
          type: string
      required:
        - path
        - jobCount
        - jobs
      type: object
    SubmitCommands:
      additionalProperties: false
      properties:
        hadoop:
          type: string
        spark:
          type: string
      required:
        - spark
        - hadoop
      type: object
    TemplateList:
      additionalProperties: false
      properties:
        available:
          description: The ways that the cluster's release has.
          items:
            type: string
          type: array
        creation:
          enum:
            - none
            - legacy
            - flexible
          type: string
        items:
          description: The templates of that way, and its limits.
          items:
            $ref: "#/components/schemas/TemplateView"
          type: array
        observedAt:
          description: When the cluster was read for this answer. Absent if it never was.
          format: date-time
          type: string
        readError:
          $ref: "#/components/schemas/Problem"
          description: Why the latest read failed, so that the answer rests on an earlier one.
      required:
        - creation
        - available
        - items
      type: object
    TemplateParameter:
      additionalProperties: false
      properties:
        allowedValues:
          items:
            type: string
          type: array
        default:
          description: As text. Left out where it could be a secret.
          type: string
        description:
          $ref: "#/components/schemas/TemplateWording"
        hasDefault:
          type: boolean
        label:
          $ref: "#/components/schemas/TemplateWording"
        missing:
          description: It is used and has no value. Null or empty text leaves the property unset.
          type: boolean
        name:
          description: As declared; or Resource.Attribute, Resource or a pseudo parameter, for a value from outside.
          type: string
        noEcho:
          description: The value is a secret.
          type: boolean
        outside:
          description: "The template does not declare it: it comes from a stack, or from a resource that is not imported."
          type: boolean
        type:
          description: String, Number, Boolean, Json or CommaDelimitedList.
          type: string
        used:
          description: A resource that is to be imported needs it.
          type: boolean
      required:
        - name
        - type
        - label
        - description
        - hasDefault
        - noEcho
        - outside
        - used
        - missing
      type: object
    TemplateView:
      additionalProperties: false
      properties:
        groups:
          description: The settings that it can have.
          items:
            $ref: "#/components/schemas/SettingGroup"
          type: array
        name:
          type: string
        prefix:
          description: What stands between the queue's path and each key.
          type: string
        properties:
          additionalProperties:
            type: string
          description: As written, without the prefix.
          type: object
        title:
          description: Follows Accept-Language.
          type: string
      required:
        - name
        - title
        - prefix
        - properties
        - groups
      type: object
    TemplateWording:
      additionalProperties: false
      properties:
        en:
          type: string
        zh:
          type: string
      type: object
    TemplatesInput:
      additionalProperties: false
      properties:
        creation:
          description: Changing it removes the templates of the former way.
          enum:
            - none
            - legacy
            - flexible
          type: string
        templates:
          additionalProperties:
            additionalProperties:
              oneOf:
                - type: string
                - type: number
            type: object
          description: By name, all the settings of each template to replace. Those left out stay.
          type: object
      required:
        - creation
      type: object
    Tenant:
      additionalProperties: false
      properties:
        contact:
          description: Whom to ask for access.
          type: string
        createdAt:
          format: date-time
          type: string
        displayName:
          type: string
        etag:
          description: For If-Match.
          type: string
        id:
          type: string
        name:
          type: string
      required:
        - id
        - name
        - displayName
        - contact
        - createdAt
        - etag
      type: object
    TenantInput:
      additionalProperties: false
      properties:
        contact:
          description: Whom to ask for access. It is shown, with the tenant's name, to people who have no role.
          maxLength: 200
          type: string
        displayName:
          maxLength: 200
          type: string
      type: object
    TensorboardSpec:
      additionalProperties: false
      properties:
        Cpu:
          description: Cores.
          minimum: 1
          type: integer
          x-create-only: true
        DataSourceId:
          description: The dataset that holds the logs.
          type: string
          x-create-only: true
        DataSourceType:
          description: The dataset's type.
          enum:
            - OSS
            - NAS
          type: string
          x-create-only: true
        DataSources:
          description: "Further datasets: each an ID, or an object as PAI-DLC takes it."
          items: {}
          type: array
          x-create-only: true
          x-unreadable: true
        DisplayName:
          description: The name that PAI shows.
          type: string
          x-create-only: true
        JobId:
          description: The training job.
          type: string
          x-create-only: true
        MaxRunningTimeMinutes:
          description: It stops after this long. The tenant's default if unset.
          maximum: 5256000
          minimum: 1
          type: integer
        Memory:
          description: In GB.
          minimum: 1
          type: integer
          x-create-only: true
        Options:
          description: JSON text, such as {"mountpath":"/root/data/"}.
          type: string
          x-create-only: true
        SourceId:
          description: The ID of what the Tensorboard is for.
          type: string
          x-create-only: true
          x-unreadable: true
        SourceType:
          description: The type of what it is for, such as job.
          type: string
          x-create-only: true
          x-unreadable: true
        SummaryPath:
          description: The directory of the logs. Not together with SummaryRelativePath.
          type: string
          x-create-only: true
        SummaryRelativePath:
          description: The directory of the logs, within the dataset.
          type: string
          x-create-only: true
        Uri:
          description: oss://bucket.endpoint/path or nas://file-system.region/path.
          type: string
          x-create-only: true
          x-unreadable: true
        WorkspaceId:
          description: The PAI workspace.
          type:
            - string
            - number
          x-create-only: true
      required:
        - DisplayName
        - WorkspaceId
        - DataSourceId
      type: object
      x-order:
        - DisplayName
        - WorkspaceId
        - MaxRunningTimeMinutes
        - Cpu
        - Memory
        - DataSourceId
        - DataSourceType
        - Uri
        - Options
        - DataSources
        - SummaryPath
        - SummaryRelativePath
        - JobId
        - SourceId
        - SourceType
    Text:
      additionalProperties: false
      properties:
        args:
          additionalProperties:
            type: string
          description: The values that the message mentions.
          type: object
        code:
          description: Stable across releases and languages.
          type: string
        message:
          description: Follows Accept-Language.
          type: string
      required:
        - code
        - message
      type: object
    Timetable:
      additionalProperties: false
      properties:
        approvedBy:
          type: string
        etag:
          description: For If-Match.
          type: string
        id:
          description: Changes with every edit.
          type: string
        kind:
          type: string
        lastRun:
          $ref: "#/components/schemas/TimetableRun"
        name:
          type: string
        nextRunAt:
          description: For a window, when it next opens or closes.
          format: date-time
          type: string
        requestedBy:
          type: string
        requesterId:
          description: The person who may not approve it.
          type: string
        resourceName:
          type: string
        rule:
          $ref: "#/components/schemas/TimetableRule"
        state:
          description: pendingApproval, active, done, suspended until it is resumed, or paused until someone who may deploy saves it again.
          type: string
      required:
        - id
        - kind
        - resourceName
        - name
        - rule
        - state
        - requestedBy
        - etag
      type: object
    TimetableApproval:
      additionalProperties: false
      properties:
        reason:
          description: For the requester, the notices and the audit log.
          maxLength: 2000
          type: string
      type: object
    TimetableRetry:
      additionalProperties: false
      properties:
        overrideFreeze:
          description: Run, open or close inside a freeze. It takes an admin, and a reason.
          type: boolean
        reason:
          description: Why, for the approver, the notices and the audit log. By default, the timetable's.
          maxLength: 2000
          type: string
      type: object
    TimetableRule:
      additionalProperties: false
      properties:
        at:
          description: Run once, at this time. Give this, or from and until, or cron.
          format: date-time
          type: string
        confirm:
          description: The resource's name, if a run destroys, replaces or stops something.
          maxLength: 63
          type: string
        cron:
          description: "Repeat: minute, hour, day of month, month, day of week. It needs a patch."
          maxLength: 200
          type: string
        digest:
          description: Without a patch, the plan to run; by default, today's. The run is skipped if it has changed.
          maxLength: 64
          type: string
        duration:
          description: With cron, makes a window that stays open this long by the local clock, as in 8h.
          maxLength: 32
          type: string
        from:
          description: When a single window opens.
          format: date-time
          type: string
        patch:
          description: The values to set, or for a window to hold. Without it, today's draft is deployed.
          items:
            $ref: "#/components/schemas/Edit"
          maxItems: 200
          type: array
        reason:
          description: Why, for the approver, the notices and the audit log. Each run carries it.
          maxLength: 2000
          type: string
        scope:
          description: Without a patch, the scope to deploy.
          maxLength: 63
          type: string
        timeZone:
          description: For cron, as in Asia/Shanghai.
          maxLength: 64
          type: string
        until:
          description: When it closes, and its values give way to what is deployed.
          format: date-time
          type: string
      type: object
    TimetableRun:
      additionalProperties: false
      properties:
        closing:
          description: It was to close a window.
          type: boolean
        deployment:
          type: string
        dueAt:
          format: date-time
          type: string
        problems:
          description: Why the deployment did not succeed.
          items:
            $ref: "#/components/schemas/Problem"
          type: array
        skipped:
          $ref: "#/components/schemas/Problem"
          description: Why nothing was deployed.
        state:
          description: The deployment's.
          type: string
        unchanged:
          description: The target had the values already, so no deployment was made.
          type: boolean
      required:
        - dueAt
      type: object
    Token:
      additionalProperties: false
      properties:
        createdAt:
          format: date-time
          type: string
        createdBy:
          type: string
        endedAt:
          description: When its maker lost the role that it needs. It never works again.
          format: date-time
          type: string
        expiresAt:
          format: date-time
          type: string
        id:
          type: string
        lastUsedAt:
          description: To within a minute.
          format: date-time
          type: string
        name:
          type: string
        parentId:
          description: The script's token that made it, and with which it is revoked.
          type: string
        personId:
          description: Its maker. It may never do more than they may at the time.
          type: string
        personal:
          description: It stands for its maker on the command line.
          type: boolean
        resource:
          description: The one resource of an agent's token, as kind/name.
          type: string
        role:
          type: string
        stopsAt:
          description: The identity provider no longer vouches for its maker. From this time it is refused, until they sign in again.
          format: date-time
          type: string
        suspended:
          description: It came from a backup, and does not work unless an admin keeps it on resuming.
          type: boolean
      required:
        - id
        - name
        - role
        - personal
        - personId
        - createdBy
        - createdAt
      type: object
    TokenInput:
      additionalProperties: false
      properties:
        expiresAt:
          description: In 90 days unless given; at most in two years, and never after the token that makes it.
          format: date-time
          type: string
        name:
          maxLength: 100
          minLength: 1
          type: string
        resource:
          description: "For the role agent: its one resource, such as yarn-clusters/analytics."
          maxLength: 200
          type: string
        role:
          enum:
            - viewer
            - editor
            - operator
            - admin
            - agent
          type: string
      required:
        - name
        - role
      type: object
    UnsavedConfig:
      additionalProperties: false
      properties:
        connection:
          description: By default that resource's, or the linked cluster's.
          maxLength: 63
          type: string
        name:
          description: The config resource that the spec is an edit of.
          maxLength: 63
          type: string
        spec:
          additionalProperties: {}
          description: An autoscale config, saved or not.
          type: object
      required:
        - spec
      type: object
    UsageChart:
      additionalProperties: false
      properties:
        deployments:
          description: The latest 200 that ran and ended in this time.
          items:
            $ref: "#/components/schemas/DeploymentMark"
          type: array
        items:
          description: Oldest first. A step in which the cluster was not read has no item.
          items:
            $ref: "#/components/schemas/UsagePoint"
          type: array
        simulated:
          description: The history was made up, as the demo's is.
          type: boolean
        since:
          description: As asked for, but no earlier than the history begins.
          format: date-time
          type: string
        stepSeconds:
          description: Longer than was asked for if the time is no longer kept so finely.
          format: int64
          type: integer
        until:
          description: As asked for, but no later than now.
          format: date-time
          type: string
      required:
        - items
        - since
        - until
        - stepSeconds
        - deployments
        - simulated
      type: object
    UsagePoint:
      additionalProperties: false
      properties:
        at:
          description: The step's start. Steps are aligned in UTC, so the first may start before since.
          format: date-time
          type: string
        guaranteed:
          $ref: "#/components/schemas/Amount"
          description: Root's is the whole partition.
        pending:
          $ref: "#/components/schemas/Amount"
          description: Asked for and not yet granted.
        used:
          $ref: "#/components/schemas/Amount"
      required:
        - at
        - used
        - pending
        - guaranteed
      type: object
    UsageTotal:
      additionalProperties: false
      properties:
        guaranteed:
          $ref: "#/components/schemas/Amount"
          description: On average. A user has none.
        leaf:
          type: boolean
        minutes:
          description: In how many the queue was sampled. The averages are over these, and gaps count for nothing.
          format: int64
          type: integer
        partition:
          type: string
        pending:
          $ref: "#/components/schemas/Amount"
          description: On average. Not known by user.
        queue:
          type: string
        used:
          $ref: "#/components/schemas/Amount"
          description: On average.
        usedHours:
          $ref: "#/components/schemas/Amount"
          description: Core-hours, megabyte-hours and so on.
        user:
          description: Absent for the queue as a whole.
          type: string
        waitingMinutes:
          description: For how many of them something was pending. Not known by user.
          format: int64
          type: integer
      required:
        - queue
        - partition
        - leaf
        - minutes
        - waitingMinutes
        - used
        - pending
        - guaranteed
        - usedHours
      type: object
    UsageTotals:
      additionalProperties: false
      properties:
        items:
          description: By partition, queue and user.
          items:
            $ref: "#/components/schemas/UsageTotal"
          type: array
        simulated:
          description: The history was made up, as the demo's is.
          type: boolean
        since:
          description: A whole minute, or a whole hour where only hours are kept.
          format: date-time
          type: string
        until:
          format: date-time
          type: string
      required:
        - items
        - since
        - until
        - simulated
      type: object
    VerifierInput:
      additionalProperties: false
      properties:
        verifier:
          maxLength: 128
          minLength: 26
          type: string
      required:
        - verifier
      type: object
    Window:
      additionalProperties: false
      properties:
        from:
          format: date-time
          type: string
        repeats:
          type: boolean
        timetable:
          type: string
        timetableId:
          type: string
        until:
          format: date-time
          type: string
        values:
          items:
            $ref: "#/components/schemas/Edit"
          type: array
      required:
        - timetable
        - timetableId
        - from
        - until
        - values
      type: object
    WindowChange:
      additionalProperties: false
      properties:
        closes:
          description: The timetables whose windows give way to what is deployed.
          items:
            type: string
          type: array
        opens:
          $ref: "#/components/schemas/Window"
      type: object
    YarnClusterSpec:
      additionalProperties: false
      properties:
        labelScheduling:
          description: Whether node labels are switched on.
          type: boolean
          x-scope: labels
        labels:
          items:
            additionalProperties: false
            properties:
              excludedNodes:
                description: Hosts that the patterns pass over.
                items:
                  maxLength: 260
                  minLength: 1
                  type: string
                maxItems: 20000
                type: array
              exclusive:
                description: Whether the nodes serve only jobs that ask for this label.
                type: boolean
              name:
                maxLength: 255
                pattern: ^[0-9A-Za-z][0-9A-Za-z_-]*$
                type: string
              nodePatterns:
                description: Patterns of host names, as in gpu-*. A node that matches gets the label, unless a label lists it by name.
                items:
                  maxLength: 260
                  minLength: 1
                  type: string
                maxItems: 200
                type: array
              nodes:
                description: Host names.
                items:
                  maxLength: 260
                  minLength: 1
                  type: string
                maxItems: 20000
                type: array
            required:
              - name
              - exclusive
            type: object
            x-order:
              - name
              - exclusive
              - nodes
              - nodePatterns
              - excludedNodes
          maxItems: 1000
          type: array
          x-key: name
          x-scope: labels
        placementRules:
          description: The rules that choose a job's queue, in the order in which YARN tries them.
          items:
            additionalProperties: false
            properties:
              create:
                description: Whether the queue may be made if it is not there. True by default.
                type: boolean
              customPlacement:
                description: "For custom: a queue, in which a part may be %user, %primary_group, %secondary_group, %application, %specified or %default."
                maxLength: 2048
                type: string
              fallbackResult:
                description: What happens if there is no such queue. By default skip, to the next rule.
                enum:
                  - skip
                  - placeDefault
                  - reject
                type: string
              matches:
                description: The name to look for. For users, * is everyone.
                maxLength: 2048
                type:
                  - string
                  - number
              parentQueue:
                description: "For a policy that names the queue after the user, a group or the job: the queue above it."
                maxLength: 2048
                type: string
              policy:
                description: How the queue is chosen. custom takes it from customPlacement.
                enum:
                  - custom
                  - user
                  - primaryGroup
                  - secondaryGroup
                  - primaryGroupUser
                  - secondaryGroupUser
                  - applicationName
                  - specified
                  - defaultQueue
                  - setDefaultQueue
                  - reject
                type: string
              type:
                description: "What the rule looks at: the job's user, any of that user's groups, or the job's name."
                enum:
                  - user
                  - group
                  - application
                type: string
              value:
                description: "For setDefaultQueue: the default queue from this rule on."
                maxLength: 2048
                type: string
            required:
              - type
              - matches
              - policy
            type: object
            x-order:
              - type
              - matches
              - policy
              - parentQueue
              - customPlacement
              - value
              - create
              - fallbackResult
          maxItems: 5000
          type: array
          x-scope: queues
        placementRulesAsWritten:
          description: The cluster's own spelling of the rules, which a pull keeps. It is used only while it says the same as placementRules, and may be deleted.
          type: string
          x-scope: queues
        preemption:
          description: Whether YARN kills borrowed containers for queues that are short of their shares.
          type: boolean
          x-scope: queues
        properties:
          additionalProperties:
            type:
              - string
              - number
          description: All remaining scheduler keys, by full name.
          type: object
          x-scope: queues
        queues:
          description: Parents first, siblings in configured order.
          items:
            additionalProperties: false
            properties:
              administer:
                additionalProperties: false
                description: Who may administer the queue, and so submit too.
                properties:
                  groups:
                    items:
                      type: string
                    type: array
                  users:
                    items:
                      type: string
                    type: array
                type: object
                x-order:
                  - users
                  - groups
              defaultLabel:
                description: The label of jobs that name none. Empty cancels an inherited one.
                type: string
              labels:
                description: Accessible labels. Absent inherits, empty is none, * is all.
                items:
                  type: string
                type: array
              path:
                description: From root, as in root.ml.
                maxLength: 2048
                type: string
              properties:
                additionalProperties:
                  type:
                    - string
                    - number
                description: The queue's other keys, without its prefix.
                type: object
              shares:
                additionalProperties:
                  additionalProperties: false
                  properties:
                    capacity:
                      description: "The guaranteed share: 40, 2w or [memory=4096,vcores=4]."
                      maxLength: 1024
                      type:
                        - string
                        - number
                    maximum:
                      description: The most that the queue may borrow up to.
                      maxLength: 1024
                      type:
                        - string
                        - number
                  type: object
                  x-order:
                    - capacity
                    - maximum
                description: "By partition: DEFAULT_PARTITION or a label."
                type: object
              state:
                enum:
                  - RUNNING
                  - STOPPED
                type: string
              submit:
                additionalProperties: false
                description: Who may submit jobs.
                properties:
                  groups:
                    items:
                      type: string
                    type: array
                  users:
                    items:
                      type: string
                    type: array
                type: object
                x-order:
                  - users
                  - groups
            required:
              - path
            type: object
            x-order:
              - path
              - shares
              - labels
              - defaultLabel
              - submit
              - administer
              - state
              - properties
          maxItems: 10000
          type: array
          x-key: path
          x-scope: queues
        scheduler:
          description: The ResourceManager's scheduler.
          enum:
            - capacity
            - fair
          type: string
          x-scope: queues
      type: object
      x-order:
        - scheduler
        - labelScheduling
        - preemption
        - labels
        - queues
        - properties
        - placementRules
        - placementRulesAsWritten
    YarnImpact:
      additionalProperties: false
      properties:
        affected:
          description: Those named in access lists and rules whose jobs would go to another queue, be refused, or be refused no longer.
          items:
            $ref: "#/components/schemas/Affected"
          type: array
        moreAffected:
          description: There were too many to list them all.
          type: boolean
        partitions:
          items:
            $ref: "#/components/schemas/PartitionImpact"
          type: array
        queues:
          items:
            $ref: "#/components/schemas/QueueImpact"
          type: array
        stopped:
          description: The leaves that the plan stops, with their jobs when it was made.
          items:
            $ref: "#/components/schemas/StoppedQueue"
          type: array
      required:
        - partitions
        - queues
      type: object
    YarnSettings:
      additionalProperties: false
      properties:
        caCertificate:
          description: PEM certificates to trust in place of the system's.
          maxLength: 65536
          type: string
        kerberos:
          additionalProperties: false
          description: Sign in with SPNEGO.
          properties:
            kdcs:
              description: The realm's key distribution centers, each as host or host:port.
              items:
                maxLength: 300
                minLength: 1
                type: string
              maxItems: 8
              minItems: 1
              type: array
            keytab:
              description: The principal's keytab file, in base64.
              maxLength: 131072
              type:
                - string
                - "null"
              writeOnly: true
            principal:
              description: With its realm, as in yarn@EXAMPLE.COM.
              maxLength: 512
              pattern: ^[^@\s]+@[^@\s]+$
              type: string
          required:
            - principal
            - kdcs
          type: object
          x-order:
            - principal
            - keytab
            - kdcs
        knox:
          additionalProperties: false
          description: Go through an Apache Knox gateway. Each URL then ends in /gateway/TOPOLOGY/resourcemanager.
          properties:
            password:
              maxLength: 1024
              type:
                - string
                - "null"
              writeOnly: true
            username:
              maxLength: 256
              pattern: ^[^:]*$
              type: string
          required:
            - username
          type: object
          x-order:
            - username
            - password
        urls:
          description: The web address of each ResourceManager, as in http://rm:8088. The active one is found among them.
          items:
            maxLength: 2048
            type: string
          maxItems: 8
          minItems: 1
          type: array
        user:
          description: The user to act as under simple authentication. It must be in yarn.admin.acl.
          maxLength: 256
          type: string
      required:
        - urls
      type: object
      x-order:
        - urls
        - user
        - kerberos
        - knox
        - caCertificate
  securitySchemes:
    token:
      scheme: bearer
      type: http
info:
  description: Change control for shared compute. Clients must tolerate new fields and new values of states, effects and codes.
  title: clusterdeck
  version: "1"
openapi: 3.1.0
paths:
  /audit:
    get:
      operationId: listPlatformAudit
      parameters:
        - description: Reads this tenant's log in place of the platform's, also after the tenant was deleted.
          explode: false
          in: query
          name: tenantId
          schema:
            description: Reads this tenant's log in place of the platform's, also after the tenant was deleted.
            type: string
        - description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
          explode: false
          in: query
          name: search
          schema:
            description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
            maxLength: 200
            type: string
        - description: Part of the actor's name.
          explode: false
          in: query
          name: actor
          schema:
            description: Part of the actor's name.
            maxLength: 200
            type: string
        - description: What this person did, and what their tokens did.
          explode: false
          in: query
          name: personId
          schema:
            description: What this person did, and what their tokens did.
            type: string
        - description: An action, such as token.create, or its first word, such as token.
          explode: false
          in: query
          name: action
          schema:
            description: An action, such as token.create, or its first word, such as token.
            maxLength: 100
            type: string
        - description: Exactly, such as yarn-clusters/analytics.
          explode: false
          in: query
          name: subject
          schema:
            description: Exactly, such as yarn-clusters/analytics.
            maxLength: 300
            type: string
        - description: Only refusals.
          explode: false
          in: query
          name: refused
          schema:
            description: Only refusals.
            type: boolean
        - description: From this moment on.
          explode: false
          in: query
          name: since
          schema:
            description: From this moment on.
            format: date-time
            type: string
        - description: Before this moment.
          explode: false
          in: query
          name: until
          schema:
            description: Before this moment.
            format: date-time
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageAuditEntry"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the entries that belong to no one tenant, such as refused sign-ins
      tags:
        - Audit
      x-delegable: false
      x-role: platformAdmin
  /audit/export:
    get:
      operationId: exportPlatformAudit
      parameters:
        - description: Reads this tenant's log in place of the platform's, also after the tenant was deleted.
          explode: false
          in: query
          name: tenantId
          schema:
            description: Reads this tenant's log in place of the platform's, also after the tenant was deleted.
            type: string
        - description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
          explode: false
          in: query
          name: search
          schema:
            description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
            maxLength: 200
            type: string
        - description: Part of the actor's name.
          explode: false
          in: query
          name: actor
          schema:
            description: Part of the actor's name.
            maxLength: 200
            type: string
        - description: What this person did, and what their tokens did.
          explode: false
          in: query
          name: personId
          schema:
            description: What this person did, and what their tokens did.
            type: string
        - description: An action, such as token.create, or its first word, such as token.
          explode: false
          in: query
          name: action
          schema:
            description: An action, such as token.create, or its first word, such as token.
            maxLength: 100
            type: string
        - description: Exactly, such as yarn-clusters/analytics.
          explode: false
          in: query
          name: subject
          schema:
            description: Exactly, such as yarn-clusters/analytics.
            maxLength: 300
            type: string
        - description: Only refusals.
          explode: false
          in: query
          name: refused
          schema:
            description: Only refusals.
            type: boolean
        - description: From this moment on.
          explode: false
          in: query
          name: since
          schema:
            description: From this moment on.
            format: date-time
            type: string
        - description: Before this moment.
          explode: false
          in: query
          name: until
          schema:
            description: Before this moment.
            format: date-time
            type: string
        - explode: false
          in: query
          name: format
          schema:
            default: jsonl
            enum:
              - jsonl
              - csv
            type: string
      responses:
        "200":
          content:
            application/jsonl: {}
            text/csv: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Export the platform's audit entries
      tags:
        - Audit
      x-delegable: false
      x-role: platformAdmin
  /auth/cli-token:
    post:
      operationId: collectCommandLineToken
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VerifierInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CommandLineToken"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Collect the token that a person has approved for a command line
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /auth/link:
    get:
      operationId: followSignInLink
      parameters:
        - explode: false
          in: query
          name: code
          schema:
            type: string
      responses:
        "303":
          description: See Other
          headers:
            Location:
              schema:
                type: string
            Set-Cookie:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Sign the first administrator in with a one-time link
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /auth/methods:
    get:
      operationId: getSignInMethods
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignInMethods"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Say how one can sign in
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /auth/oidc/backchannel-logout:
    post:
      operationId: signOutByProvider
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              properties:
                logout_token:
                  type: string
              required:
                - logout_token
              type: object
        required: true
      responses:
        "200":
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Take the identity provider's word that a session has ended
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /auth/oidc/callback:
    get:
      operationId: finishSingleSignOn
      parameters:
        - explode: false
          in: query
          name: state
          schema:
            type: string
        - explode: false
          in: query
          name: code
          schema:
            type: string
        - explode: false
          in: query
          name: error
          schema:
            type: string
      responses:
        "303":
          description: See Other
          headers:
            Location:
              schema:
                type: string
            Set-Cookie:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Take a browser back from the identity provider
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /auth/oidc/start:
    get:
      operationId: startSingleSignOn
      parameters:
        - description: The path on this site to come back to.
          explode: false
          in: query
          name: return
          schema:
            description: The path on this site to come back to.
            maxLength: 2000
            type: string
      responses:
        "303":
          description: See Other
          headers:
            Location:
              schema:
                type: string
            Set-Cookie:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Send a browser to the identity provider
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /auth/session:
    delete:
      operationId: signOut
      responses:
        "204":
          description: No Content
          headers:
            Set-Cookie:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Sign a browser out
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
    post:
      operationId: signIn
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SignInInput"
        required: true
      responses:
        "204":
          description: No Content
          headers:
            Set-Cookie:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Sign a browser in with a token
      tags:
        - Sign-in
      x-delegable: false
      x-role: anyone
  /kinds:
    get:
      operationId: getCatalog
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Catalog"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the kinds and connection types, with their schemas
      tags:
        - Resources
      x-delegable: false
      x-role: signedIn
  /manifest.schema.json:
    get:
      operationId: getManifestSchema
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: {}
                type: object
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      summary: Get the JSON Schema of a manifest, for editors
      tags:
        - Files
      x-delegable: false
      x-role: anyone
  /me:
    get:
      operationId: getMe
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Me"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Say who is calling, and their tenants
      tags:
        - Tenants
      x-delegable: false
      x-role: signedIn
  /tenants:
    get:
      operationId: listTenants
      parameters:
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageTenant"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List all tenants
      tags:
        - Tenants
      x-delegable: false
      x-role: platformAdmin
  /tenants/{tenant}:
    delete:
      operationId: deleteTenant
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
        - description: The tenant's name.
          explode: false
          in: query
          name: confirm
          schema:
            description: The tenant's name.
            maxLength: 63
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete a tenant and all that it has, leaving its targets and its audit log
      tags:
        - Tenants
      x-delegable: false
      x-role: platformAdmin
    get:
      operationId: getTenant
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tenant"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a tenant's details
      tags:
        - Tenants
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveTenant
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TenantInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tenant"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Create a tenant, or change its details
      tags:
        - Tenants
      x-delegable: false
      x-role: platformAdmin
  /tenants/{tenant}/apply:
    post:
      operationId: applyManifests
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ApplyRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ApplyResult"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Save all of the manifests, or none; each needs the role of its own route, and nothing is deployed
      tags:
        - Files
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/apply/dry-run:
    post:
      operationId: tryManifests
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ApplyRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ApplyResult"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Say what an admin's apply would do, and store nothing
      tags:
        - Files
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/audit:
    get:
      operationId: listAudit
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
          explode: false
          in: query
          name: search
          schema:
            description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
            maxLength: 200
            type: string
        - description: Part of the actor's name.
          explode: false
          in: query
          name: actor
          schema:
            description: Part of the actor's name.
            maxLength: 200
            type: string
        - description: What this person did, and what their tokens did.
          explode: false
          in: query
          name: personId
          schema:
            description: What this person did, and what their tokens did.
            type: string
        - description: An action, such as token.create, or its first word, such as token.
          explode: false
          in: query
          name: action
          schema:
            description: An action, such as token.create, or its first word, such as token.
            maxLength: 100
            type: string
        - description: Exactly, such as yarn-clusters/analytics.
          explode: false
          in: query
          name: subject
          schema:
            description: Exactly, such as yarn-clusters/analytics.
            maxLength: 300
            type: string
        - description: Only refusals.
          explode: false
          in: query
          name: refused
          schema:
            description: Only refusals.
            type: boolean
        - description: From this moment on.
          explode: false
          in: query
          name: since
          schema:
            description: From this moment on.
            format: date-time
            type: string
        - description: Before this moment.
          explode: false
          in: query
          name: until
          schema:
            description: Before this moment.
            format: date-time
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageAuditEntry"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List audit entries, newest first
      tags:
        - Audit
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/audit/export:
    get:
      operationId: exportAudit
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
          explode: false
          in: query
          name: search
          schema:
            description: Words, in any case. Each must be part of the actor, the person, the address, the request's ID, the action, the subject or the detail.
            maxLength: 200
            type: string
        - description: Part of the actor's name.
          explode: false
          in: query
          name: actor
          schema:
            description: Part of the actor's name.
            maxLength: 200
            type: string
        - description: What this person did, and what their tokens did.
          explode: false
          in: query
          name: personId
          schema:
            description: What this person did, and what their tokens did.
            type: string
        - description: An action, such as token.create, or its first word, such as token.
          explode: false
          in: query
          name: action
          schema:
            description: An action, such as token.create, or its first word, such as token.
            maxLength: 100
            type: string
        - description: Exactly, such as yarn-clusters/analytics.
          explode: false
          in: query
          name: subject
          schema:
            description: Exactly, such as yarn-clusters/analytics.
            maxLength: 300
            type: string
        - description: Only refusals.
          explode: false
          in: query
          name: refused
          schema:
            description: Only refusals.
            type: boolean
        - description: From this moment on.
          explode: false
          in: query
          name: since
          schema:
            description: From this moment on.
            format: date-time
            type: string
        - description: Before this moment.
          explode: false
          in: query
          name: until
          schema:
            description: Before this moment.
            format: date-time
            type: string
        - explode: false
          in: query
          name: format
          schema:
            default: jsonl
            enum:
              - jsonl
              - csv
            type: string
      responses:
        "200":
          content:
            application/jsonl: {}
            text/csv: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Export audit entries as JSON Lines or CSV
      tags:
        - Audit
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/autoscale-previews:
    post:
      operationId: previewAutoscaling
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UnsavedConfig"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScalingPreview"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Work out the settings that an unsaved config would put in force
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/autoscale-simulations:
    post:
      operationId: simulateAutoscaling
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SimulationRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Simulation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Simulate nodes over time for a sample load
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/change-sets:
    get:
      operationId: listChangeSets
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageChangeSet"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List change sets, newest first
      tags:
        - Change sets
      x-delegable: false
      x-role: viewer
    post:
      operationId: requestChangeSet
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ChangeSetRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangeSet"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Deploy several resources, in stages
      tags:
        - Change sets
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/change-sets/{id}:
    get:
      operationId: getChangeSet
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
        - description: "Answer once it rests, or after this long: at most 5m."
          explode: false
          in: query
          name: wait
          schema:
            default: 0s
            description: "Answer once it rests, or after this long: at most 5m."
            maxLength: 16
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangeSet"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a change set, or wait for it to rest
      tags:
        - Change sets
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/change-sets/{id}/approve:
    post:
      operationId: approveChangeSet
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Approval"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangeSet"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Approve all of someone else's change set
      tags:
        - Change sets
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/change-sets/{id}/cancel:
    post:
      operationId: cancelChangeSet
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Cancellation"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangeSet"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Reject a change set, or stop it
      tags:
        - Change sets
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/change-sets/{id}/rollback:
    post:
      operationId: rollBackChangeSet
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangeSetRollback"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Take what a change set deployed out of the drafts
      tags:
        - Change sets
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/channels:
    get:
      operationId: listChannels
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageChannel"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List where notices are sent
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/channels/{name}:
    delete:
      operationId: deleteChannel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete a channel
      tags:
        - Change control
      x-delegable: false
      x-role: admin
    get:
      operationId: getChannel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Channel"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a channel, without its secrets
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveChannel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ChannelInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Channel"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Create or replace a channel
      tags:
        - Change control
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/channels/{name}/test:
    post:
      operationId: testChannel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Send a test message now
      tags:
        - Change control
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/connections:
    get:
      operationId: listConnections
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageConnection"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List connections
      tags:
        - Connections
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/connections/{name}:
    delete:
      operationId: deleteConnection
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete a connection that nothing uses
      tags:
        - Connections
      x-delegable: false
      x-role: admin
    get:
      operationId: getConnection
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a connection, without its secrets
      tags:
        - Connections
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveConnection
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConnectionInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Create or replace a connection; an omitted secret is kept, a null one cleared
      tags:
        - Connections
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/connections/{name}/alibaba/adoptable:
    get:
      operationId: listAdoptable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A kind that GET /kinds lists as adoptable, such as ehpc-clusters.
          explode: false
          in: query
          name: kind
          required: true
          schema:
            description: A kind that GET /kinds lists as adoptable, such as ehpc-clusters.
            maxLength: 63
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AdoptableList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List what the account has that can be pulled
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/connections/{name}/alibaba/options/{list}:
    get:
      operationId: listAlibabaOptions
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: list
          required: true
          schema:
            enum:
              - vpcs
              - vswitches
              - security-groups
              - key-pairs
              - instance-types
              - images
              - file-systems
              - mount-targets
              - workspaces
              - datasets
            type: string
        - description: Narrows vswitches, security-groups and file-systems.
          explode: false
          in: query
          name: vpcId
          schema:
            description: Narrows vswitches, security-groups and file-systems.
            maxLength: 128
            type: string
        - description: Needed for mount-targets.
          explode: false
          in: query
          name: fileSystemId
          schema:
            description: Needed for mount-targets.
            maxLength: 128
            type: string
        - description: Narrows datasets.
          explode: false
          in: query
          name: workspaceId
          schema:
            description: Narrows datasets.
            maxLength: 128
            type: string
        - description: Narrows images.
          explode: false
          in: query
          name: instanceType
          schema:
            description: Narrows images.
            maxLength: 128
            type: string
        - description: Narrows images to those that E-HPC can install this scheduler on.
          explode: false
          in: query
          name: schedulerType
          schema:
            description: Narrows images to those that E-HPC can install this scheduler on.
            maxLength: 128
            type: string
        - description: Goes with schedulerType.
          explode: false
          in: query
          name: schedulerVersion
          schema:
            description: Goes with schedulerType.
            maxLength: 128
            type: string
        - description: Narrows images to those that suit this account service.
          explode: false
          in: query
          name: directoryType
          schema:
            description: Narrows images to those that suit this account service.
            maxLength: 128
            type: string
        - description: Goes with directoryType.
          explode: false
          in: query
          name: directoryVersion
          schema:
            description: Goes with directoryType.
            maxLength: 128
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AlibabaOptions"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List what the account has for a field of a spec
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/connections/{name}/bmr/clusters:
    get:
      operationId: listBmrClusters
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BmrClusterList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the account's clusters
      tags:
        - BMR
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/connections/{name}/bmr/clusters/{cluster}:
    get:
      operationId: getBmrCluster
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: BMR's ID for it.
          in: path
          name: cluster
          required: true
          schema:
            description: BMR's ID for it.
            maxLength: 128
            pattern: ^[\w-]+$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BmrClusterDetail"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a cluster's prerequisites, instance groups and proposed addresses
      tags:
        - BMR
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/connections/{name}/bmr/clusters/{cluster}/instances:
    get:
      operationId: listBmrInstances
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: BMR's ID for it.
          in: path
          name: cluster
          required: true
          schema:
            description: BMR's ID for it.
            maxLength: 128
            pattern: ^[\w-]+$
            type: string
        - description: An instance group's name or ID.
          explode: false
          in: query
          name: group
          schema:
            description: An instance group's name or ID.
            maxLength: 256
            type: string
        - description: Matched against each of an instance's names, as in task-*.
          explode: false
          in: query
          name: pattern
          schema:
            default: "*"
            description: Matched against each of an instance's names, as in task-*.
            maxLength: 256
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BmrInstanceList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List a cluster's instances, by group or name pattern
      tags:
        - BMR
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/connections/{name}/test:
    post:
      operationId: testConnection
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Text"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Call the provider and say who answered
      tags:
        - Connections
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/delegations:
    get:
      operationId: listDelegations
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageDelegation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List delegated subtrees
      tags:
        - Members
      x-delegable: false
      x-role: viewer
    post:
      operationId: createDelegation
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DelegationInput"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Delegation"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Hand a group one subtree of a resource
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/delegations/{id}:
    delete:
      operationId: deleteDelegation
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Take a delegation back
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/deployments:
    get:
      operationId: listDeployments
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: kind
          schema:
            maxLength: 63
            type: string
        - description: With kind, the resource that has this name or, if none has, those that had it.
          explode: false
          in: query
          name: name
          schema:
            description: With kind, the resource that has this name or, if none has, those that had it.
            maxLength: 63
            type: string
        - description: Any of these states, separated by commas.
          explode: false
          in: query
          name: state
          schema:
            description: Any of these states, separated by commas.
            items:
              type: string
            maxItems: 10
            type: array
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageDeployment"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List deployments, newest first
      tags:
        - Deployments
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/deployments/{id}:
    get:
      operationId: getDeployment
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
        - description: "Answer once it rests, or after this long: at most 5m."
          explode: false
          in: query
          name: wait
          schema:
            default: 0s
            description: "Answer once it rests, or after this long: at most 5m."
            maxLength: 16
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a deployment, or wait for it to rest
      tags:
        - Deployments
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/deployments/{id}/acknowledge:
    post:
      operationId: acknowledgeDeployment
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Acknowledgement"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Answer a step that waits for the operator
      tags:
        - Deployments
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/deployments/{id}/approve:
    post:
      operationId: approveDeployment
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Approval"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Approve someone else's deployment
      tags:
        - Deployments
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/deployments/{id}/cancel:
    post:
      operationId: cancelDeployment
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Cancellation"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Reject a deployment, or stop it between steps
      tags:
        - Deployments
      x-delegable: true
      x-role: operator
  /tenants/{tenant}/deployments/{id}/retry:
    post:
      operationId: retryDeployment
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Consent"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Plan and deploy again what a failed or cancelled deployment covered
      tags:
        - Deployments
      x-delegable: true
      x-role: operator
  /tenants/{tenant}/ehpc-clusters/{name}/copy-needs:
    get:
      operationId: getClusterCopyNeeds
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterCopyNeeds"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Say what a copy of a cluster needs besides its spec
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/ehpc-clusters/{name}/cost:
    get:
      operationId: getClusterCost
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunningCost"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Price what a cluster runs now
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/ehpc-clusters/{name}/failures:
    get:
      operationId: listClusterFailures
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterFailureList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read Alibaba Cloud's log of what failed on a cluster
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/ehpc-clusters/{name}/inventory:
    get:
      operationId: getClusterInventory
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterInventory"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read a cluster's state, queues and nodes
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/ehpc-clusters/{name}/jobs:
    get:
      operationId: listHpcJobs
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
        - explode: false
          in: query
          name: queue
          schema:
            maxLength: 64
            type: string
        - explode: false
          in: query
          name: user
          schema:
            maxLength: 256
            type: string
        - description: active is every job that has not ended.
          explode: false
          in: query
          name: state
          schema:
            description: active is every job that has not ended.
            enum:
              - active
              - pending
              - running
              - completed
              - failed
              - canceled
            type: string
        - description: Part of the job's name.
          explode: false
          in: query
          name: search
          schema:
            description: Part of the job's name.
            maxLength: 256
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageHPCJob"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List an E-HPC cluster's jobs, newest first
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/ehpc-clusters/{name}/jobs/{job}/kill:
    post:
      operationId: killHpcJob
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
        - in: path
          name: job
          required: true
          schema:
            maxLength: 128
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HPCKillInput"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Stop an E-HPC job
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/ehpc-clusters/{name}/jobs/{job}/log:
    get:
      operationId: getHpcJobLog
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: job
          required: true
          schema:
            maxLength: 128
            type: string
        - explode: false
          in: query
          name: stream
          schema:
            default: stdout
            enum:
              - stdout
              - stderr
            type: string
        - description: The first byte. A negative one counts back from the end.
          explode: false
          in: query
          name: offset
          schema:
            description: The first byte. A negative one counts back from the end.
            format: int64
            maximum: 1000000000000
            minimum: -1000000000000
            type: integer
        - description: The most bytes.
          explode: false
          in: query
          name: limit
          schema:
            default: 51200
            description: The most bytes.
            format: int64
            maximum: 102400
            minimum: 4
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HPCJobLog"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read part of a job's log
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/events:
    get:
      operationId: streamEvents
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: How long to stay open. A browser connects again by itself.
          explode: false
          in: query
          name: seconds
          schema:
            default: 600
            description: How long to stay open. A browser connects again by itself.
            format: int64
            maximum: 3600
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            text/event-stream: {}
          description: Each event's data is an Event as JSON. The first is a resync.
          x-event:
            $ref: "#/components/schemas/Event"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Hear of changes, as server-sent events
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/export:
    get:
      operationId: exportResources
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: format
          schema:
            default: manifest
            enum:
              - manifest
              - ros
              - capacity-scheduler
            type: string
        - description: applied is what was last verified on the target.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: applied is what was last verified on the target.
            enum:
              - draft
              - applied
            type: string
        - description: As kind/name, once for each. Without any, all that the format can hold.
          explode: true
          in: query
          name: resource
          schema:
            description: As kind/name, once for each. Without any, all that the format can hold.
            items:
              type: string
            maxItems: 1000
            type: array
      responses:
        "200":
          content:
            application/xml:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            application/yaml:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: OK
          headers:
            Content-Disposition:
              schema:
                type: string
            Content-Type:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get several drafts as one file, without their secrets
      tags:
        - Files
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/freezes:
    get:
      operationId: listFreezes
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageFreeze"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the times in which nothing may be deployed
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/freezes/{name}:
    delete:
      operationId: deleteFreeze
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete a freeze
      tags:
        - Change control
      x-delegable: false
      x-role: admin
    get:
      operationId: getFreeze
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Freeze"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a freeze
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveFreeze
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/FreezeRule"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Freeze"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Create or replace a freeze
      tags:
        - Change control
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/groups:
    get:
      operationId: listGroups
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageGroupRole"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the groups that have a role
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/groups/{group}:
    delete:
      operationId: removeGroup
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Exactly as the identity provider names it.
          in: path
          name: group
          required: true
          schema:
            description: Exactly as the identity provider names it.
            maxLength: 255
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Take away a group's role
      tags:
        - Members
      x-delegable: false
      x-role: admin
    get:
      operationId: getGroup
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Exactly as the identity provider names it.
          in: path
          name: group
          required: true
          schema:
            description: Exactly as the identity provider names it.
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupRole"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a group's role
      tags:
        - Members
      x-delegable: false
      x-role: admin
    put:
      operationId: saveGroup
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Exactly as the identity provider names it.
          in: path
          name: group
          required: true
          schema:
            description: Exactly as the identity provider names it.
            maxLength: 255
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RoleInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupRole"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Give everyone in a group a role
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/import:
    post:
      operationId: importFile
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: "Preview: store nothing, and answer 200 even if the file cannot be imported."
          explode: false
          in: query
          name: dryRun
          schema:
            description: "Preview: store nothing, and answer 200 even if the file cannot be imported."
            type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ImportRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Save all of a file's resources as drafts, or none; nothing is deployed
      tags:
        - Files
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/members:
    get:
      operationId: listMembers
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageMember"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the people who were given a role directly
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/members/{id}:
    delete:
      operationId: removeMember
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Take away the role that a person was given directly
      tags:
        - Members
      x-delegable: false
      x-role: admin
    get:
      operationId: getMember
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Member"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get the role that a person was given directly
      tags:
        - Members
      x-delegable: false
      x-role: admin
    put:
      operationId: saveMember
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RoleInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Member"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Give a person a role
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/people:
    get:
      operationId: findPeople
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Part of a name or e-mail address, or a person's ID.
          explode: false
          in: query
          name: search
          required: true
          schema:
            description: Part of a name or e-mail address, or a person's ID.
            maxLength: 200
            minLength: 2
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PagePerson"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Find up to 20 people who have signed in, to make them members
      tags:
        - Members
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/personal-tokens:
    get:
      operationId: listPersonalTokens
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageToken"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List your own command-line tokens
      tags:
        - Tokens
      x-delegable: false
      x-role: viewer
    post:
      operationId: approveCommandLine
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CommandLineApproval"
        required: true
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Let a waiting command line act as you
      tags:
        - Tokens
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/personal-tokens/{id}:
    delete:
      operationId: revokePersonalToken
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Revoke one of your own command-line tokens
      tags:
        - Tokens
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/policy:
    get:
      operationId: getPolicy
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get the tenant's policy
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
    put:
      operationId: savePolicy
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Policy"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Replace the tenant's policy
      tags:
        - Change control
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/resources:
    get:
      operationId: listAllResources
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Part of the name or external ID.
          explode: false
          in: query
          name: search
          schema:
            description: Part of the name or external ID.
            maxLength: 200
            type: string
        - explode: false
          in: query
          name: connection
          schema:
            maxLength: 63
            type: string
        - description: Only those whose draft is not deployed.
          explode: false
          in: query
          name: pending
          schema:
            description: Only those whose draft is not deployed.
            type: boolean
        - description: Only those that have drifted.
          explode: false
          in: query
          name: drifted
          schema:
            description: Only those that have drifted.
            type: boolean
        - description: Only those that are pending, drifted, missing, unreachable or about to end, or whose last deployment failed.
          explode: false
          in: query
          name: attention
          schema:
            description: Only those that are pending, drifted, missing, unreachable or about to end, or whose last deployment failed.
            type: boolean
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageResource"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List resources of all kinds, oldest first
      tags:
        - Resources
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/restore:
    get:
      operationId: getRestore
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RestoreStatus"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Say whether the tenant is paused after a restore
      tags:
        - Restore
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/restore/resume:
    post:
      operationId: resumeAfterRestore
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ResumeRequest"
        required: true
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: End the pause after a restore
      tags:
        - Restore
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/restore/review:
    post:
      operationId: reviewRestore
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RestoreReview"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read every target, and list what differs from the backup
      tags:
        - Restore
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/tensorboards/{name}/extend:
    post:
      operationId: extendTensorboard
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ExtendRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Add to a Tensorboard's running time, and deploy only that
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/tensorboards/{name}/share:
    post:
      operationId: shareTensorboard
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ShareRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SharedLink"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Make a link that opens a Tensorboard without signing in
      tags:
        - Alibaba Cloud
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/timetables:
    get:
      operationId: listTimetables
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: kind
          schema:
            maxLength: 63
            type: string
        - explode: false
          in: query
          name: resourceName
          schema:
            maxLength: 63
            type: string
        - explode: false
          in: query
          name: state
          schema:
            maxLength: 63
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageTimetable"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List timetables
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/timetables/{id}/approve:
    post:
      operationId: approveTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TimetableApproval"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Timetable"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Approve one edition of someone else's timetable
      tags:
        - Change control
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/tokens:
    get:
      operationId: listTokens
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageToken"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the tenant's tokens, newest first
      tags:
        - Tokens
      x-delegable: false
      x-role: admin
    post:
      operationId: createToken
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: Your repeat with the same key and body, within an hour, answers with the first token while that is unused.
          in: header
          name: Idempotency-Key
          schema:
            description: Your repeat with the same key and body, within an hour, answers with the first token while that is unused.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TokenInput"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NewToken"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Make a token for a script or an agent
      tags:
        - Tokens
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/tokens/{id}:
    delete:
      operationId: revokeToken
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Revoke a token, and the tokens that it made
      tags:
        - Tokens
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/tokens/{id}/made:
    get:
      operationId: listTokensMadeBy
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: uuid
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageToken"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the tokens that would be revoked with this one
      tags:
        - Tokens
      x-delegable: false
      x-role: admin
  /tenants/{tenant}/usage/findings:
    get:
      operationId: listQueueFindings
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: A cluster's name. By default, all.
          explode: false
          in: query
          name: cluster
          schema:
            description: A cluster's name. By default, all.
            maxLength: 63
            type: string
        - description: How many of the starved, and how many of the idle.
          explode: false
          in: query
          name: limit
          schema:
            default: 100
            description: How many of the starved, and how many of the idle.
            format: int64
            maximum: 500
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageQueueFinding"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Rank the starved and the idle queues
      tags:
        - Usage
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/usage/metrics:
    get:
      operationId: getUsageMetrics
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            text/plain:
              schema:
                type: string
          description: OK
          headers:
            Content-Disposition:
              schema:
                type: string
            Content-Type:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Give Prometheus the last sample of every queue
      tags:
        - Usage
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/agent/v1/reports/{host}:
    put:
      operationId: reportAsAgent
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: host
          required: true
          schema:
            maxLength: 253
            pattern: ^[A-Za-z0-9][A-Za-z0-9._:-]*$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AgentReport"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AgentOrders"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Report a host's files, and get the task that is waiting
      tags:
        - Agents
      x-delegable: false
      x-role: agent
  /tenants/{tenant}/yarn-clusters/{name}/agents:
    get:
      operationId: listAgents
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AgentList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the agents that have reported
      tags:
        - Agents
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/agents/{host}:
    delete:
      operationId: forgetAgent
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: host
          required: true
          schema:
            maxLength: 253
            pattern: ^[A-Za-z0-9][A-Za-z0-9._:-]*$
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Forget an agent whose host is gone
      tags:
        - Agents
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/yarn-clusters/{name}/close-root:
    post:
      operationId: closeRoot
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CloseRootInput"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Stop root letting everyone in, so that the queues' own lists count
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/convert:
    post:
      operationId: convertShares
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConvertInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Write the draft's shares as percentages, weights or amounts, keeping each guarantee
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/explain:
    get:
      operationId: explainJob
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live reads the cluster now. If it does not answer, the last read is used, and readError says so.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live reads the cluster now. If it does not answer, the last read is used, and readError says so.
            enum:
              - draft
              - live
            type: string
        - explode: false
          in: query
          name: user
          schema:
            maxLength: 256
            type: string
        - description: The user's groups as YARN sees them, primary first, with commas between.
          explode: false
          in: query
          name: groups
          schema:
            description: The user's groups as YARN sees them, primary first, with commas between.
            maxLength: 4096
            type: string
        - description: A path or a leaf's name. Without it, the job goes by the placement rules, or to default.
          explode: false
          in: query
          name: queue
          schema:
            description: A path or a leaf's name. Without it, the job goes by the placement rules, or to default.
            maxLength: 2048
            type: string
        - description: The job's name, for rules that look at it.
          explode: false
          in: query
          name: application
          schema:
            description: The job's name, for rules that look at it.
            maxLength: 1024
            type: string
        - description: The label that the job asks for, if any.
          explode: false
          in: query
          name: label
          schema:
            description: The label that the job asks for, if any.
            maxLength: 255
            type: string
        - description: The memory of its ApplicationMaster. By default, what is usual in the queue.
          explode: false
          in: query
          name: masterMB
          schema:
            description: The memory of its ApplicationMaster. By default, what is usual in the queue.
            format: int64
            maximum: 16777216
            minimum: 0
            type: integer
        - description: "In place of all the others: the ID of a job on the cluster, to say why it waits."
          explode: false
          in: query
          name: job
          schema:
            description: "In place of all the others: the ID of a job on the cluster, to say why it waits."
            maxLength: 64
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Explanation"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Say whether a job is accepted, where it runs, how much it gets, and why it waits
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/hosts:
    get:
      operationId: searchHosts
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - description: A part of a name, or a pattern for the whole of it, as in task-*.
          explode: false
          in: query
          name: search
          schema:
            description: A part of a name, or a pattern for the whole of it, as in task-*.
            maxLength: 256
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HostList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Search the names of the nodes, and of the hosts that only a label names
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/jobs:
    get:
      operationId: listJobs
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: Paths or short names, separated by commas. A parent's list includes its descendants' jobs.
          explode: false
          in: query
          name: queue
          schema:
            description: Paths or short names, separated by commas. A parent's list includes its descendants' jobs.
            items:
              type: string
            maxItems: 200
            type: array
        - explode: false
          in: query
          name: user
          schema:
            maxLength: 256
            type: string
        - description: YARN's states, such as running or killed, or waiting or all, separated by commas. By default, every unfinished job.
          explode: false
          in: query
          name: state
          schema:
            description: YARN's states, such as running or killed, or waiting or all, separated by commas. By default, every unfinished job.
            items:
              type: string
            maxItems: 10
            type: array
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobPage"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the jobs, newest first, with what holds each
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/jobs/{job}/fix:
    post:
      operationId: freeJob
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: As in application_1767225600000_0042.
          in: path
          name: job
          required: true
          schema:
            description: As in application_1767225600000_0042.
            maxLength: 64
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Save in the draft the smallest edit that frees a waiting job
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/jobs/{job}/kill:
    post:
      operationId: killJob
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: As in application_1767225600000_0042.
          in: path
          name: job
          required: true
          schema:
            description: As in application_1767225600000_0042.
            maxLength: 64
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/KillInput"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Kill a job
      tags:
        - YARN
      x-delegable: true
      x-role: operator
  /tenants/{tenant}/yarn-clusters/{name}/jobs/{job}/move:
    post:
      operationId: moveJob
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: As in application_1767225600000_0042.
          in: path
          name: job
          required: true
          schema:
            description: As in application_1767225600000_0042.
            maxLength: 64
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MoveInput"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Move a job to another queue, with its containers
      tags:
        - YARN
      x-delegable: true
      x-role: operator
  /tenants/{tenant}/yarn-clusters/{name}/label-scheduling:
    get:
      operationId: getLabelScheduling
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LabelScheduling"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get the label switch and its prerequisites
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: setLabelScheduling
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LabelSchedulingInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Switch label scheduling on or off in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/labels:
    get:
      operationId: listLabels
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LabelList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the labels, with their nodes and totals
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/labels/{label}:
    delete:
      operationId: deleteLabel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - in: path
          name: label
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete a label from the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
    get:
      operationId: getLabel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - in: path
          name: label
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LabelReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a label
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveLabel
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
        - in: path
          name: label
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LabelInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Create or edit a label in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/nodes:
    get:
      operationId: listNodes
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - description: The vendor's instance group.
          explode: false
          in: query
          name: group
          schema:
            description: The vendor's instance group.
            maxLength: 256
            type: string
        - description: Of host names, as in task-*.
          explode: false
          in: query
          name: pattern
          schema:
            description: Of host names, as in task-*.
            maxLength: 256
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NodeList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Select nodes by instance group or name pattern
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/placement-rules:
    get:
      operationId: listPlacementRules
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PlacementRuleList"
          description: OK
          headers:
            ETag:
              schema:
                description: The draft's revision. Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the rules that choose a job's queue, in order
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: savePlacementRules
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlacementRulesInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RulesEdited"
          description: OK
          headers:
            ETag:
              schema:
                description: The draft's revision. Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Replace the placement rules in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/preemption:
    get:
      operationId: getPreemption
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Preemption"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get the preemption switch, and the queues that it spares
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: setPreemption
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PreemptionInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Switch preemption on or off in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/propose-shares:
    post:
      operationId: proposeShares
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProposalRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Proposal"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Save in the draft shares that would have left queues short for less time
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/queues:
    get:
      operationId: listQueues
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - description: "Gives each queue's share of this partition alone, and the warnings about it: DEFAULT_PARTITION or a label. By default, of all."
          explode: false
          in: query
          name: partition
          schema:
            description: "Gives each queue's share of this partition alone, and the warnings about it: DEFAULT_PARTITION or a label. By default, of all."
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/QueueList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the queues, with what their settings come to
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/queues/{path}:
    delete:
      operationId: deleteQueue
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SiblingsInput"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete a queue and those under it from the draft
      tags:
        - YARN
      x-delegable: true
      x-role: editor
    get:
      operationId: getQueue
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/QueueReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a queue
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveQueue
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
        - description: Refuses a path that is not this one followed by a name that YARN would take. Without it, a bad name is saved as a problem.
          explode: false
          in: query
          name: parent
          schema:
            description: Refuses a path that is not this one followed by a name that YARN would take. Without it, a bad name is saved as a problem.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/QueueInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Create or replace a queue in the draft
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/queues/{path}/copy:
    post:
      operationId: copyQueue
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CopyInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Add to the draft a copy of a queue and those under it
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/queues/{path}/rename:
    post:
      operationId: renameQueue
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RenameInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Rename a queue in the draft, with its rules, delegations and timetables
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/queues/{path}/settings:
    get:
      operationId: listQueueSettings
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SettingList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List a queue's settings, with their values in force
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/queues/{path}/shares:
    put:
      operationId: setQueueShares
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SharesInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Divide a queue among its children in the draft
      tags:
        - YARN
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/queues/{path}/templates:
    get:
      operationId: listTemplates
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TemplateList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the templates from which a queue makes sub-queues
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveTemplates
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
        - description: From root, as in root.ml.
          in: path
          name: path
          required: true
          schema:
            description: From root, as in root.ml.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TemplatesInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Set how a queue makes sub-queues in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/replay:
    post:
      operationId: replayDemand
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReplayRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Replay"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Run the recorded demand through the queues as they are, and as the draft has them
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/scheduler:
    put:
      operationId: setScheduler
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SchedulerInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Choose the scheduler in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/settings:
    get:
      operationId: listSettings
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: live is the cluster as it was last read; observedAt says when.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: live is the cluster as it was last read; observedAt says when.
            enum:
              - draft
              - live
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SettingList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the scheduler's global settings, with their values in force
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveSettings
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: For the revision.
          explode: false
          in: query
          name: note
          schema:
            description: For the revision.
            maxLength: 2000
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: "With dryRun: the revision to make the edit to, in place of the draft."
          explode: false
          in: query
          name: from
          schema:
            description: "With dryRun: the revision to make the edit to, in place of the draft."
            format: int64
            minimum: 1
            type: integer
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SettingsInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EditedCluster"
          description: OK
          headers:
            ETag:
              schema:
                description: Absent from a dry run.
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Change some of the scheduler's global settings in the draft
      tags:
        - YARN
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/yarn-clusters/{name}/usage:
    get:
      operationId: getUsage
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SchedulerUsage"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Ask the ResourceManager for each queue's use and waiting jobs
      tags:
        - YARN
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/usage/export:
    get:
      operationId: exportUsage
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: By default, a day before until.
          explode: false
          in: query
          name: since
          schema:
            description: By default, a day before until.
            format: date-time
            type: string
        - description: By default, now.
          explode: false
          in: query
          name: until
          schema:
            description: By default, now.
            format: date-time
            type: string
        - description: A full path, for that queue and those below it. By default, all.
          explode: false
          in: query
          name: queue
          schema:
            description: A full path, for that queue and those below it. By default, all.
            maxLength: 2048
            type: string
        - description: A label, or DEFAULT_PARTITION. By default, each.
          explode: false
          in: query
          name: partition
          schema:
            description: A label, or DEFAULT_PARTITION. By default, each.
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            text/csv:
              schema:
                type: string
          description: OK
          headers:
            Content-Disposition:
              schema:
                type: string
            Content-Type:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Export core-, memory- and GPU-hours by queue and user as CSV
      tags:
        - Usage
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/usage/history:
    get:
      operationId: getUsageHistory
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: By default, a day before until.
          explode: false
          in: query
          name: since
          schema:
            description: By default, a day before until.
            format: date-time
            type: string
        - description: By default, now.
          explode: false
          in: query
          name: until
          schema:
            description: By default, now.
            format: date-time
            type: string
        - description: A full path. By default root, which is the whole cluster.
          explode: false
          in: query
          name: queue
          schema:
            description: A full path. By default root, which is the whole cluster.
            maxLength: 2048
            type: string
        - description: A label, or by default DEFAULT_PARTITION.
          explode: false
          in: query
          name: partition
          schema:
            description: A label, or by default DEFAULT_PARTITION.
            maxLength: 255
            type: string
        - description: Such as 10s, 5m, 1h or 1d. By default, one that gives at most 400 points.
          explode: false
          in: query
          name: step
          schema:
            description: Such as 10s, 5m, 1h or 1d. By default, one that gives at most 400 points.
            maxLength: 32
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UsageChart"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Show what a queue used, waited for and was guaranteed over time
      tags:
        - Usage
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/yarn-clusters/{name}/usage/totals:
    get:
      operationId: getUsageTotals
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: By default, a day before until.
          explode: false
          in: query
          name: since
          schema:
            description: By default, a day before until.
            format: date-time
            type: string
        - description: By default, now.
          explode: false
          in: query
          name: until
          schema:
            description: By default, now.
            format: date-time
            type: string
        - description: A full path, for that queue and those below it. By default, all.
          explode: false
          in: query
          name: queue
          schema:
            description: A full path, for that queue and those below it. By default, all.
            maxLength: 2048
            type: string
        - description: A label, or DEFAULT_PARTITION. By default, each.
          explode: false
          in: query
          name: partition
          schema:
            description: A label, or DEFAULT_PARTITION. By default, each.
            maxLength: 255
            type: string
        - description: Add an item for each user of each queue.
          explode: false
          in: query
          name: users
          schema:
            description: Add an item for each user of each queue.
            type: boolean
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UsageTotals"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Add up each queue's and user's use over a time
      tags:
        - Usage
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}:
    get:
      operationId: listResources
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - in: path
          name: kind
          required: true
          schema:
            type: string
        - description: Part of the name or external ID.
          explode: false
          in: query
          name: search
          schema:
            description: Part of the name or external ID.
            maxLength: 200
            type: string
        - explode: false
          in: query
          name: connection
          schema:
            maxLength: 63
            type: string
        - description: Only those whose draft is not deployed.
          explode: false
          in: query
          name: pending
          schema:
            description: Only those whose draft is not deployed.
            type: boolean
        - description: Only those that have drifted.
          explode: false
          in: query
          name: drifted
          schema:
            description: Only those that have drifted.
            type: boolean
        - description: Only those that are pending, drifted, missing, unreachable or about to end, or whose last deployment failed.
          explode: false
          in: query
          name: attention
          schema:
            description: Only those that are pending, drifted, missing, unreachable or about to end, or whose last deployment failed.
            type: boolean
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageResource"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List resources of one kind, by name
      tags:
        - Resources
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}:
    delete:
      operationId: deleteResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: forget drops the record and leaves the target alone; destroy is a deployment.
          explode: false
          in: query
          name: mode
          required: true
          schema:
            description: forget drops the record and leaves the target alone; destroy is a deployment.
            enum:
              - forget
              - destroy
            type: string
        - description: The resource's name, to destroy.
          explode: false
          in: query
          name: confirm
          schema:
            description: The resource's name, to destroy.
            maxLength: 63
            type: string
        - explode: false
          in: query
          name: digest
          schema:
            maxLength: 64
            type: string
        - description: Why it is destroyed.
          explode: false
          in: query
          name: reason
          schema:
            description: Why it is destroyed.
            maxLength: 2000
            type: string
        - description: Destroy it inside a freeze. It takes an admin, and a reason.
          explode: false
          in: query
          name: overrideFreeze
          schema:
            description: Destroy it inside a freeze. It takes an admin, and a reason.
            type: boolean
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        "204":
          description: Forgotten
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Forget a resource, or destroy its target
      tags:
        - Deployments
      x-delegable: false
      x-role: operator
    get:
      operationId: getResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a resource's draft and status
      tags:
        - Resources
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
        - description: Answer as if saved, and store nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Answer as if saved, and store nothing.
            type: boolean
        - description: As an import does, refuse to move the resource to another connection, or to add one for a cluster that is managed already.
          explode: false
          in: query
          name: fromFile
          schema:
            description: As an import does, refuse to move the resource to another connection, or to add one for a cluster that is managed already.
            type: boolean
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ResourceInput"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Save a draft; nothing is deployed
      tags:
        - Resources
      x-delegable: true
      x-role: editor
  /tenants/{tenant}/{kind}/{name}/actions/{action}:
    post:
      operationId: runAction
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
        - in: path
          name: action
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ActionRequest"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Run one of the kind's verbs, as a deployment
      tags:
        - Deployments
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/{kind}/{name}/calendar:
    get:
      operationId: getCalendar
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: By default, now.
          explode: false
          in: query
          name: since
          schema:
            description: By default, now.
            format: date-time
            type: string
        - description: By default a week after since, and at most 31 days.
          explode: false
          in: query
          name: until
          schema:
            description: By default a week after since, and at most 31 days.
            format: date-time
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Calendar"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List the windows and runs of some days
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/compare:
    get:
      operationId: compareRevisions
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: from
          required: true
          schema:
            format: int64
            type: integer
        - explode: false
          in: query
          name: to
          required: true
          schema:
            format: int64
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Comparison"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Compare two revisions
      tags:
        - History
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/deploy:
    post:
      operationId: deployResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A repeat with the same key answers with the first deployment.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key answers with the first deployment.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DeployRequest"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deployment"
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Deploy the draft
      tags:
        - Deployments
      x-delegable: true
      x-role: operator
  /tenants/{tenant}/{kind}/{name}/drift/keep:
    post:
      operationId: keepDrift
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/KeepDriftRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Accept live values as a new revision; to put them back, deploy with restore
      tags:
        - Change control
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/{kind}/{name}/drift/settings:
    get:
      operationId: getDriftSettings
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DriftSettings"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get ignored paths and automatic repair
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveDriftSettings
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DriftSettings"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Snapshot"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Set ignored paths and automatic repair
      tags:
        - Change control
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/{kind}/{name}/export:
    get:
      operationId: exportResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: format
          schema:
            default: manifest
            enum:
              - manifest
              - ros
              - capacity-scheduler
            type: string
        - description: applied is what was last verified on the target.
          explode: false
          in: query
          name: source
          schema:
            default: draft
            description: applied is what was last verified on the target.
            enum:
              - draft
              - applied
            type: string
      responses:
        "200":
          content:
            application/xml:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            application/yaml:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: OK
          headers:
            Content-Disposition:
              schema:
                type: string
            Content-Type:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a draft as a file, without its secrets
      tags:
        - Files
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/plan:
    post:
      operationId: planResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read the target and say what a deploy would do
      tags:
        - Deployments
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/pull:
    post:
      operationId: pullResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PullRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read the target into applied and the draft, adopting it if need be
      tags:
        - Resources
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/{kind}/{name}/refresh:
    post:
      operationId: refreshResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Snapshot"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Read the target now
      tags:
        - Resources
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/revisions:
    get:
      operationId: listRevisions
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 50
            format: int64
            maximum: 500
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            maxLength: 512
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageRevision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: List revisions, newest first
      tags:
        - History
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/revisions/{revision}:
    get:
      operationId: getRevision
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: revision
          required: true
          schema:
            format: int64
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Revision"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a revision with its spec
      tags:
        - History
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/rollback:
    post:
      operationId: rollBackResource
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from; "0" for a resource that must be new. A stale one is 412.
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RollbackRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Resource"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Save an earlier revision as the draft; nothing is deployed
      tags:
        - History
      x-delegable: false
      x-role: editor
  /tenants/{tenant}/{kind}/{name}/snapshot:
    get:
      operationId: getSnapshot
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Snapshot"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get draft, applied, live and drift, as last read
      tags:
        - Resources
      x-delegable: false
      x-role: viewer
  /tenants/{tenant}/{kind}/{name}/timetables/{timetable}:
    delete:
      operationId: deleteTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: timetable
          required: true
          schema:
            type: string
        - description: The ETag of what was seen. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag of what was seen. A stale one is 412.
            type: string
        - description: For the requester, the notices and the audit log.
          explode: false
          in: query
          name: reason
          schema:
            description: For the requester, the notices and the audit log.
            maxLength: 2000
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Delete, or reject, a timetable
      tags:
        - Change control
      x-delegable: false
      x-role: operator
    get:
      operationId: getTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: timetable
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Timetable"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Get a timetable
      tags:
        - Change control
      x-delegable: false
      x-role: viewer
    put:
      operationId: saveTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: timetable
          required: true
          schema:
            type: string
        - description: The ETag that the change was made from. A stale one is 412.
          in: header
          name: If-Match
          schema:
            description: The ETag that the change was made from. A stale one is 412.
            type: string
        - description: "* refuses, with 412, to replace one that exists."
          in: header
          name: If-None-Match
          schema:
            description: "* refuses, with 412, to replace one that exists."
            enum:
              - "*"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TimetableRule"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Timetable"
          description: OK
          headers:
            ETag:
              schema:
                type: string
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Hold values for a window, deploy at a chosen time, or repeat a patch
      tags:
        - Change control
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/{kind}/{name}/timetables/{timetable}/resume:
    post:
      operationId: resumeTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: timetable
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Timetable"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Let a suspended timetable go on
      tags:
        - Change control
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/{kind}/{name}/timetables/{timetable}/retry:
    post:
      operationId: retryTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: timetable
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TimetableRetry"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Timetable"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Make a run that failed or was skipped again, now
      tags:
        - Change control
      x-delegable: false
      x-role: operator
  /tenants/{tenant}/{kind}/{name}/timetables/{timetable}/suspend:
    post:
      operationId: suspendTimetable
      parameters:
        - in: path
          name: tenant
          required: true
          schema:
            type: string
        - description: One of the kinds that GET /kinds lists, such as yarn-clusters.
          in: path
          name: kind
          required: true
          schema:
            description: One of the kinds that GET /kinds lists, such as yarn-clusters.
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
        - in: path
          name: timetable
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Timetable"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Failure"
          description: Error
      security:
        - token: []
      summary: Stop a timetable for a while, and close its window
      tags:
        - Change control
      x-delegable: false
      x-role: operator
servers:
  - url: /api/v1
x-impacts:
  yarn-clusters:
    $ref: "#/components/schemas/YarnImpact"
x-specs:
  autoscale-configs:
    $ref: "#/components/schemas/AutoscaleConfigSpec"
  ehpc-clusters:
    $ref: "#/components/schemas/EhpcClusterSpec"
  ehpc-users:
    $ref: "#/components/schemas/EhpcUserSpec"
  tensorboards:
    $ref: "#/components/schemas/TensorboardSpec"
  yarn-clusters:
    $ref: "#/components/schemas/YarnClusterSpec"
