# Every replica must see the same uploads, exports and models.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: floatchat
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 50Gi }
