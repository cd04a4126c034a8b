# Gates the shards of shards-job.yaml, with the same IMAGE and RUN_ID. The pod's exit code is the verdict.
apiVersion: batch/v1
kind: Job
metadata:
  name: uiproof-merge-RUN_ID
spec:
  backoffLimit: 0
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
          args: [sh, -c, "uiproof merge /results/shards/* --out /results/merged"]
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: results, mountPath: /results, subPath: "run-RUN_ID" }
      volumes:
        - name: results
          persistentVolumeClaim: { claimName: uiproof-results }
