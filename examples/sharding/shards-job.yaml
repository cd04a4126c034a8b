# Runs uiproof in four shards. Replace IMAGE, and replace RUN_ID with a name that is new for each run.
# The claim uiproof-results must be ReadWriteMany.
apiVersion: batch/v1
kind: Job
metadata:
  name: uiproof-shards-RUN_ID
spec:
  completionMode: Indexed
  completions: 4 # also SHARDS, below
  parallelism: 4
  backoffLimit: 4
  podFailurePolicy:
    rules:
      - action: Ignore # an evicted pod is no failure
        onPodConditions:
          - type: DisruptionTarget
            status: "True"
      - action: FailJob # another try cannot fix a bad config
        onExitCodes:
          operator: In
          values: [3]
  # Two pods must never write to one folder.
  podReplacementPolicy: Failed
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
      containers:
        - name: uiproof
          image: IMAGE
          args:
            - sh
            - -c
            # A second try resumes the first. Exit codes 1 and 2 are results, which merge decides on.
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              folder="/results/shards/$shard"
              flag=--out
              if [ -d "$folder" ]; then flag=--resume; fi
              uiproof run --shard "$shard/$SHARDS" --jobs 2 "$flag" "$folder"
              code=$?
              if [ "$code" -gt 2 ] || [ ! -f "$folder/manifest.json" ]; then exit "$code"; fi
          env:
            - name: SHARDS
              value: "4"
          envFrom:
            - secretRef:
                name: uiproof-keys # such as OPENAI_API_KEY
                optional: true
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: results, mountPath: /results, subPath: "run-RUN_ID" }
      volumes:
        - name: results
          persistentVolumeClaim: { claimName: uiproof-results }
