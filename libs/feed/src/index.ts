export { DEMO_FOLDER } from './operator/demo-folder.js';
export { OperatorFileError } from './operator/operator-file-error.js';
export { MAX_OPERATOR_FILE_BYTES, parseOperatorFile } from './operator/parse-operator-file.js';
export { draftOperatorFile } from './operator/draft-operator-file.js';
export { unknownStationCodes } from './operator/unknown-stations.js';
