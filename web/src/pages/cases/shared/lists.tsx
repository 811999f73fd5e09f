export { FilterSelect, NoMatch, SearchBox } from '../../../ui/filters';
