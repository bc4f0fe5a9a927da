export { writeNationalNetwork, type NetworkFiles } from './write-network.js';
export { measureTimetable, type TimetableReport } from './measure.js';
