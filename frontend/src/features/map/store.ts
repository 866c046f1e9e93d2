import { create } from "zustand";
import type { PlaceInput } from "@/api/generated";
import type { Box, Position } from "@/components/map/view";
import type { Days } from "./period";

/** A float, at the profile that the map shows it by. */
export interface Sighting extends Position {
  wmo: string;
  profile: string;
  time: string;
  estimated: boolean;
}

export type Choice = ({ float: Sighting; place?: undefined } | { place: PlaceInput; float?: undefined }) & {
  /** True when it was typed or read from a file, and so may be out of view. */
  offMap?: boolean;
};

interface MapState {
  choice?: Choice;
  /** None is all time. */
  days?: Days;
  streets: boolean;
  view?: Box;
  /** The region in question that the view was last moved to. */
  framed?: string;
}

/** Outlives the page, so that Back returns to the map as it was left. */
export const useMapState = create<MapState>(() => ({ streets: false }));

export const choose = (choice: Choice | undefined) => useMapState.setState({ choice });
