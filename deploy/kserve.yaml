# Tenon as a KServe runtime, and a service that uses it. Neither has been run on a cluster.
# Push the image of the Dockerfile to your registry, and set `image` and `storageUri`.
apiVersion: serving.kserve.io/v1alpha1
kind: ServingRuntime
metadata:
  name: tenon
spec:
  annotations:
    prometheus.kserve.io/port: "8002"
    prometheus.kserve.io/path: /metrics
  supportedModelFormats:
    - {name: onnx, version: "1"}
    - {name: tenon, version: "1", autoSelect: true}
  protocolVersions: [v2]
  containers:
    - name: kserve-container
      image: tenon
      args:
        - --model-repository=/mnt/models
        - --http-port=8080
        - --metrics-port=8002
        - --exit-timeout-secs=25 # within the pod's 30 seconds of grace
      resources:
        requests: {cpu: "2", memory: 4Gi}
        limits: {cpu: "2", memory: 4Gi}
      # It answers nothing until its first models are loaded.
      startupProbe:
        httpGet: {path: /v2/health/live, port: 8080}
        periodSeconds: 2
        failureThreshold: 300
      livenessProbe:
        httpGet: {path: /v2/health/live, port: 8080}
      readinessProbe:
        httpGet: {path: /v2/health/ready, port: 8080}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        runAsNonRoot: true
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: example
spec:
  predictor:
    minReplicas: 2
    model:
      runtime: tenon
      modelFormat: {name: onnx}
      protocolVersion: v2
      storageUri: pvc://models/repository # holds NAME/1/model.onnx
