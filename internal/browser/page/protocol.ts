// What crosses between the Go driver and this script.

export interface Target {
  name?: string;
  role?: string;
  level?: number;
  label?: string;
  placeholder?: string;
  text?: string;
  testid?: string;
  css?: string;
  exact?: boolean;
  has_text?: string;
  within?: Target;
  under?: string;
  kind?: string;
  nth?: number;
}

/** What a target is wanted for, which decides what a bare name can mean. */
export type Purpose = 'point' | 'see' | 'read' | 'state' | 'scope' | 'type' | 'choose' | 'toggle' | 'value' | 'upload';

export interface Query {
  target: Target;
  purpose: Purpose;
  /** Every match is wanted, so those that a dialog covers or that lie in another form count too. */
  all?: boolean;
  /** Requests are under way, so that the exact match may be yet to come. */
  busy?: boolean;
}

export interface Point {
  x: number;
  y: number;
}

/** An element, as a failure message names it. */
export interface Description {
  role: string;
  name: string;
  /** Text around it, which tells twins apart. */
  near?: string;
}

/** Why something cannot be done yet. */
export interface Obstacle {
  code:
    | 'missing' | 'ambiguous' | 'selector' | 'loading' | 'inexact' | 'disabled' | 'readonly' | 'moving' | 'covered'
    | 'offscreen' | 'unfocused' | 'not-field' | 'not-toggle' | 'not-control' | 'rejected' | 'no-option' | 'one-choice';
  found?: Description[];
  count?: number;
  by?: Description;
  wanted?: string;
  offered?: string[];
}

/** Thrown inside an operation, and handed to the driver as its answer. */
export class Blocked extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.code);
  }
}
