apiVersion: v1
kind: Service
metadata:
  name: floatchat
spec:
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: floatchat
spec:
  tls:
    - { hosts: [floatchat.example.org], secretName: floatchat-tls }
  rules:
    - host: floatchat.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: floatchat, port: { name: http } } }
