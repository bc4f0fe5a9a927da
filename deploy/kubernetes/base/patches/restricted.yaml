apiVersion: apps/v1
kind: Deployment
metadata:
  name: each
spec:
  template:
    spec:
      serviceAccountName: railhead
      # A Service with "railhead" in front of its name would set our variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: railhead
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
