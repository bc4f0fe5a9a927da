# Build from the top of the repository: docker build -f deploy/Dockerfile -t railhead .
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts
RUN mkdir -p volumes/data volumes/secrets && cd volumes/secrets \
  && mkdir installation postgres redis gateway ticket order pay user

FROM node:24-bookworm-slim
WORKDIR /app
# The flags are those of libs/stack/src/node-flags.ts.
ENV NODE_ENV=production NODE_OPTIONS=--max-semi-space-size=48
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist/libs dist/libs
COPY --from=build /app/dist/apps dist/apps
COPY package.json LICENSE ./
COPY demo demo
COPY deploy/compose-setup.js deploy/
# A new volume takes the owner of the folder that it is mounted on.
COPY --from=build --chown=1000:1000 /app/volumes/data /data
COPY --from=build --chown=1000:1000 /app/volumes/secrets /secrets
# The image's "node" user, by number so that an orchestrator can tell that it isn't root.
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["node", "dist/apps/cli/main.js"]
CMD ["start", "--host", "0.0.0.0", "--data", "/data"]
