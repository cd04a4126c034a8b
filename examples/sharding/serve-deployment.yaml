# Runs `uiproof serve` at http://uiproof:8787. Replace IMAGE, and first make its token:
#   kubectl create secret generic uiproof-token --from-literal=token="$(openssl rand -hex 24)"
apiVersion: apps/v1
kind: Deployment
metadata:
  name: uiproof
spec:
  replicas: 2
  selector:
    matchLabels: { app: uiproof-serve }
  template:
    metadata:
      labels: { app: uiproof-serve }
    spec:
      # Longer than the preStop pause, --timeout and the 30 seconds that an answer may take to send.
      terminationGracePeriodSeconds: 110
      automountServiceAccountToken: false
      # Or the Service below would set variables named UIPROOF_… in the pod.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: uiproof
          image: IMAGE
          # No shell and no `command`, so that the image's tini passes SIGTERM to uiproof.
          args: [uiproof, serve, --config, uiproof.toml, --listen, ":8787", --jobs, "2", --timeout, 1m]
          env:
            - name: UIPROOF_TOKEN
              valueFrom:
                secretKeyRef: { name: uiproof-token, key: token }
          ports:
            - { name: http, containerPort: 8787 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Requests still arrive until every node knows that the pod is leaving.
            preStop:
              exec: { command: [sleep, "10"] }
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: uiproof
spec:
  selector: { app: uiproof-serve }
  ports:
    - { name: http, port: 8787, targetPort: http }
