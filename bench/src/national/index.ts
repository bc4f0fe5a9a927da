export { writeNationalNetwork, type NetworkFiles } from './write-network.js';
export { measureTimetable, type TimetableOptions, type TimetableReport } from './measure.js';
