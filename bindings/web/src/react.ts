"use client";
export { VantageControls, type VantageControlsProps, useVantage } from "./react/provider.js";
export { Collider, Follow, Personality, Track } from "./react/parts.js";
export type { ColliderProps, FollowProps, PersonalityProps, TrackProps } from "./react/parts.js";
