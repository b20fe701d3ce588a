# A balancer for kubernetes.yaml, in place of an ingress. It takes each socket straight to
# the pod that has its room. Apply both files, and in this folder:
#   kubectl create secret tls rowfall-tls --cert=fullchain.pem --key=privkey.pem
#   sed 's/127.0.0.1:8080/rowfall:80/' nginx/root.conf | kubectl create configmap rowfall-site --from-file=site.conf=/dev/stdin
#   kubectl rollout restart deployment rowfall
# It serves any host name. After a new certificate: kubectl rollout restart deployment rowfall-nginx
apiVersion: v1
kind: ConfigMap
metadata:
  name: rowfall-nginx
data:
  steer: "true" # the servers' ROWFALL_STEER
  nginx.conf: |
    daemon off;
    pid nginx.pid;
    error_log stderr;
    worker_processes 2;
    worker_rlimit_nofile 65536;
    events {
        worker_connections 32768;
    }
    http {
        access_log off;
        # Under /tmp, since nothing else can be written to.
        client_body_temp_path body;
        proxy_temp_path proxy;
        fastcgi_temp_path fastcgi;
        uwsgi_temp_path uwsgi;
        scgi_temp_path scgi;
        include site.conf;
    }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rowfall-nginx
spec:
  replicas: 2
  selector:
    matchLabels: {app: rowfall-nginx}
  template:
    metadata:
      labels: {app: rowfall-nginx}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsUser: 101
        runAsGroup: 101
        # So that the site's file can keep ports 80 and 443.
        sysctls: [{name: net.ipv4.ip_unprivileged_port_start, value: "0"}]
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: rowfall-nginx}
      containers:
        - name: nginx
          image: nginx:1.28-alpine
          command: [nginx, -p, /tmp, -c, /etc/rowfall/nginx.conf, -e, stderr]
          ports:
            - {name: http, containerPort: 80}
            - {name: https, containerPort: 443}
          volumeMounts:
            - {name: config, mountPath: /etc/rowfall}
            - {name: tls, mountPath: /etc/letsencrypt/live/play.example.com}
            - {name: tmp, mountPath: /tmp}
          readinessProbe:
            tcpSocket: {port: https}
            periodSeconds: 2
          lifecycle:
            # Time for the load balancer to stop sending visitors here.
            preStop:
              sleep: {seconds: 15}
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: config
          projected:
            sources: [{configMap: {name: rowfall-nginx}}, {configMap: {name: rowfall-site}}]
        - name: tls
          secret:
            secretName: rowfall-tls
            items: [{key: tls.crt, path: fullchain.pem}, {key: tls.key, path: privkey.pem}]
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: rowfall-nginx
spec:
  type: LoadBalancer
  # Keeps the visitors' addresses, if the load balancer forwards packets and is no proxy itself.
  externalTrafficPolicy: Local
  selector: {app: rowfall-nginx}
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: https, port: 443, targetPort: https}
