apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: each
spec:
  template:
    spec:
      serviceAccountName: railhead
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        # Otherwise each start would open PostgreSQL's files to the group.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: server
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: temporary, mountPath: /tmp }]
      volumes: [{ name: temporary, emptyDir: {} }]
