export { DEMO_FOLDER } from './operator/demo-folder.js';
export { OperatorFileError } from './operator/operator-file-error.js';
export { operatorFileText, parseOperatorFile } from './operator/parse-operator-file.js';
export { draftOperatorFile } from './operator/draft-operator-file.js';
export { loadOperatorFile } from './operator/load-operator-file.js';
export { reviewFiles, type Review } from './review/review-files.js';
export { FeedError } from './gtfs/feed-error.js';
export { packFeed } from './gtfs/feed-files.js';
export { readFeed, type Feed, type FeedReport } from './gtfs/read-feed.js';
