import { hrefOf } from "@/lib/routes";

/** For an empty answer, when no index tells what could be fetched. */
export function AddDataLink() {
  return (
    <p className="text-soft text-sm">
      Argo may have more than is loaded here.{" "}
      <a href={hrefOf({ page: "data" })} className="link">
        Add data
      </a>
    </p>
  );
}
