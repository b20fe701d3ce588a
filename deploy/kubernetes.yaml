# A cluster of three. It needs Kubernetes 1.30, kubernetes-nginx.yaml or an ingress of yours, and a secret:
#   kubectl create secret generic rowfall --from-literal=database-url=postgres://… --from-literal=admin-token=…
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rowfall
spec:
  replicas: 3
  # Time for the players of one pod to come back before the next one stops.
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: rowfall}
  template:
    metadata:
      labels: {app: rowfall}
    spec:
      # Otherwise each service named rowfall… adds variables among the server's own.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 20
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: rowfall}
      containers:
        - name: rowfall
          image: rowfall:v1.0.0 # yours, built from Dockerfile
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: ROWFALL_ADVERTISE_URL, value: "http://$(POD_IP):8080"} # [$(POD_IP)] on IPv6
            - {name: ROWFALL_PUBLIC_URL, value: "https://play.example.com"}
            - name: ROWFALL_STEER # off unless kubernetes-nginx.yaml is there
              valueFrom:
                configMapKeyRef: {name: rowfall-nginx, key: steer, optional: true}
            # Narrow these to the pods of your balancer, and of your Prometheus.
            - {name: ROWFALL_TRUSTED_PROXIES, value: 10.0.0.0/8}
            - {name: ROWFALL_METRICS_NETWORKS, value: 10.0.0.0/8}
            - {name: ROWFALL_LOG_FORMAT, value: json}
            - name: ROWFALL_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: rowfall, key: database-url}
            - name: ROWFALL_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: rowfall, key: admin-token, optional: true}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          lifecycle:
            # The pod leaves the service first, so its players reconnect to the others.
            preStop:
              sleep: {seconds: 5}
          # No CPU limit: a throttled server's ticks are late.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: rowfall
spec:
  selector: {app: rowfall}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rowfall
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: rowfall}
