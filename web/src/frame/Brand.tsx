import logo from './logo.svg';
import './frame.css';

export function Brand() {
  return <span className="brand"><img src={logo} alt="" /><span className="label">Sentinel</span></span>;
}

/** The first letter of a name, as its picture. */
export function Initial({ name, round }: { name: string; round?: boolean }) {
  return <span className={round ? 'initial round' : 'initial'} data-letter={[...name][0]?.toUpperCase()} aria-hidden />;
}
