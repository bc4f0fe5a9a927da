import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from '../processes/tether.js';
import { fromCache, type Installation } from './cache.js';
import { alreadyHere, findOnPath, type Source } from './path.js';

export interface KafkaPrograms {
  readonly storage: Command;
  readonly server: Command;
}

const KAFKA_VERSION = '4.4.0';

const HEAP_OPTIONS = ['-Xms256m', '-Xmx512m'];
// The broker shares its cores: no collector threads, and only the compiler that is cheap to run.
const SPEED_OPTIONS = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];
const IPV4_ONLY = '-Djava.net.preferIPv4Stack=true';

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>railhead</groupId>
  <artifactId>kafka-jars</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${KAFKA_VERSION}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>1.7.36</version>
    </dependency>
  </dependencies>
</project>
`;

const KAFKA_JARS: Installation = {
  key: `kafka-${KAFKA_VERSION}`,
  title: `Kafka ${KAFKA_VERSION} with Maven`,
  need: { tool: 'mvn', purpose: 'install Kafka, as kafka-server-start is not on PATH either' },
  async installer(target, workFolder) {
    await writeFile(join(workFolder, 'pom.xml'), POM);
    return {
      command: 'mvn',
      args: [
        ...['--batch-mode', '--strict-checksums'],
        ...['dependency:copy-dependencies', `-DoutputDirectory=${target}`],
      ],
    };
  },
};

export function kafkaSource(): Source<KafkaPrograms> {
  const server = findOnPath('kafka-server-start', 'kafka-server-start.sh');
  const storage = findOnPath('kafka-storage', 'kafka-storage.sh');
  if (server !== undefined && storage !== undefined) {
    // The scripts find a Java of their own.
    return alreadyHere({ server: script(server), storage: script(storage) });
  }
  const jars = fromCache(KAFKA_JARS);
  return {
    needs: [...jars.needs, { tool: 'java', purpose: 'run Kafka (Java 17 or later)' }],
    async obtain(onProgress) {
      const folder = await jars.obtain(onProgress);
      return {
        server: javaClass(folder, 'kafka.Kafka'),
        storage: javaClass(folder, 'kafka.tools.StorageTool'),
      };
    },
  };
}

function script(command: string): Command {
  const env = {
    KAFKA_HEAP_OPTS: HEAP_OPTIONS.join(' '),
    KAFKA_JVM_PERFORMANCE_OPTS: SPEED_OPTIONS.join(' '),
    // Left empty, this would open a JMX port on every interface.
    KAFKA_JMX_OPTS: IPV4_ONLY,
    JMX_PORT: '',
    LOG_DIR: 'logs',
  };
  return { command, args: [], env };
}

function javaClass(jarFolder: string, mainClass: string): Command {
  return {
    command: 'java',
    args: [
      ...[...HEAP_OPTIONS, ...SPEED_OPTIONS, IPV4_ONLY],
      '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
      ...['-cp', join(jarFolder, '*'), mainClass],
    ],
  };
}
