# Build from the top of the repository: docker build -f deploy/Dockerfile -t railhead .
FROM node:22-bookworm-slim AS base
WORKDIR /app

FROM base AS dependencies
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts

FROM dependencies AS build
RUN npm ci --ignore-scripts
COPY tsconfig.base.json tsconfig.build.json ./
COPY libs libs
COPY apps apps
COPY bench bench
COPY chaos chaos
COPY testkit testkit
RUN npm run build

FROM base
ENV NODE_ENV=production
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist/libs dist/libs
COPY --from=build /app/dist/apps dist/apps
COPY package.json LICENSE ./
COPY demo demo
COPY deploy/compose-setup.js deploy/
# A new volume takes the owner of the folder that it is mounted on.
RUN install -d -o node -g node /data \
  && for name in installation postgres redis gateway ticket order pay user; do \
    install -d -o node -g node "/secrets/$name"; \
  done
# The image's "node" user, by number so that an orchestrator can tell that it isn't root.
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["node", "dist/apps/cli/main.js"]
CMD ["start", "--host", "0.0.0.0", "--data", "/data"]
