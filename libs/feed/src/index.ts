export { DEMO_FOLDER } from './operator/demo-folder.js';
export { OperatorFileError } from './operator/operator-file-error.js';
export { MAX_OPERATOR_FILE_BYTES, parseOperatorFile } from './operator/parse-operator-file.js';
export { draftOperatorFile } from './operator/draft-operator-file.js';
export { unknownStationCodes } from './operator/unknown-stations.js';
export { FeedError } from './gtfs/feed-error.js';
export { packFeed } from './gtfs/feed-files.js';
export { FEED_LIMITS } from './gtfs/limits.js';
export { readFeed, type FeedReport } from './gtfs/read-feed.js';
